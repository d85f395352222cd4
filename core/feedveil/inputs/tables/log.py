"""A table of messages: its columns for people and times."""

import re
from collections.abc import Collection, Hashable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, tzinfo
from functools import partial

from feedveil.errors import FeedveilError
from feedveil.inputs.tables.columns import Column, filled_cells, text_column
from feedveil.inputs.tables.dates import TimeColumn, has_clock, is_clock_alone, seconds_between
from feedveil.inputs.tables.table import Row, Table
from feedveil.message import Author, Conversation, Message, Time, plain_name

NAMES = {
    "sender": (
        *("sender", "from", "author", "user", "username", "handle", "sender_name", "sender_id"),
        *("author_name", "from_user", "sent_by"),
    ),
    "recipient": (
        *("recipient", "to", "receiver", "target", "recipient_name", "recipient_id", "to_user"),
        "sent_to",
    ),
    "time": (
        *("time", "timestamp", "datetime", "date", "when", "sent", "sent_at", "created_at"),
        *("created_utc", "posted_at", "date_sent", "timestamp_ms"),
    ),
    "site": ("site", "platform"),
    "conversation": ("conversation", "chat", "thread", "channel"),
}
WAYS_ROUND = {"recipient": ", or add --all-to NAME", "time": ", or add --no-times"}
# A form's answers come with the account of whoever filled it in, who is not the sender.
RESPONDENT = ("user", "username", "handle")
ASKS_WHO = r"\?|\bwho|bully|bullies|sender|sent by|perpetrator|offender|accused|name of"
NOBODY = frozenset(
    {"", "-", "?", "n/a", "null", "unknown", "anonymous", "[deleted]", "[removed]", "deleted user"}
)
MAX_PAUSE_SECONDS = 3600
MAX_MESSAGES = 1_000_000
# Our own CSV puts an apostrophe before these, so that a spreadsheet does not run them.
_GUARD = re.compile(r"^'(?=\s*[=+\-@])")


def log_columns(chosen: Mapping[str, str | None], optional: Collection[str] = ()) -> list[Column]:
    """For each role that is wanted, the name that the user gave its column, if any."""
    return [_column(role, name, role in optional) for role, name in chosen.items()]


def _column(role: str, name: str | None, optional: bool) -> Column:
    if role == "text":
        return text_column(name)
    hint = f"Choose one with --{role}-column{WAYS_ROUND.get(role, '')}."
    if name:
        return Column(role, [name], hint)
    column = Column(role, NAMES[role], hint, optional)
    return replace(column, vague=RESPONDENT, rival=ASKS_WHO) if role == "sender" else column


class Log:
    """Reads who and when from a table's rows, as far as its columns plainly say."""

    def __init__(self, table: Table, untimed: bool = False) -> None:
        self.table = table
        for role in NAMES.keys() - table.found.keys() - ({"time"} if untimed else set()):
            with suppress(FeedveilError):
                if name := _column(role, None, True).find(table.columns, table.sample, ""):
                    table.found[role] = name
        self._when = self._time_columns() if "time" in table.found else []
        self._last: tuple[Hashable, Row] | None = None
        self._turns = 0

    def _time_columns(self) -> list[str]:
        """The day's column and then the clock's, where those are apart."""
        table, time = self.table, self.table.found["time"]

        def are_clocks(name: str) -> bool:
            cells = filled_cells(table.sample, name)
            return bool(cells) and all(map(is_clock_alone, cells))

        def named(words: str) -> list[str]:
            return [n for n in table.columns if n != time and re.search(words, n, re.IGNORECASE)]

        cells = filled_cells(table.sample, time)
        if not cells or any(map(is_clock_alone, cells)):
            return [*(named("^(date|day)$") or named("date|day"))[:1], time]
        if any(map(has_clock, cells)):
            return [time]
        return [time, *list(filter(are_clocks, named(r"time|hour|clock|sent|\bat\b")))[:1]]

    @property
    def time_note(self) -> list[str]:
        both = " and ".join(map(repr, self._when))
        return [f"The time is put together from the columns {both}."] if self._when[1:] else []

    def when(self, row: Row) -> str:
        self.table.value(row, "time")
        *day, time = [str(row.cells.get(name) or "") for name in self._when] or [""]
        if day and (not time or is_clock_alone(time)):
            return f"{day[0].removesuffix(' 00:00:00')} {time}"
        return time

    def name(self, row: Row, role: str) -> str:
        """Empty where it is nobody."""
        name = _GUARD.sub("", self.table.value(row, role)).strip()
        return "" if plain_name(name) in NOBODY else name

    def turn(self, row: Row) -> Hashable:
        """Equal for consecutive rows that one sender wrote in one go. Give it each row in order."""
        if "sender" not in self.table.found:
            return None
        roles = ("sender", "recipient", "conversation", "site")
        voice = [row.cells.get(self.table.found.get(role, "")) for role in roles]
        last, self._last = self._last, (repr(voice), row)
        if not isinstance(voice[0], str | int) or not self.name(row, "sender"):
            return None
        if not (last and last[0] == repr(voice) and self._follows(last[1], row)):
            self._turns += 1
        return self._turns

    def _follows(self, before: Row, row: Row) -> bool:
        try:
            times = self.when(before), self.when(row)
            return not self._when or any(
                0 <= each <= MAX_PAUSE_SECONDS for each in seconds_between(*times)
            )
        except (FeedveilError, ValueError, OverflowError):
            return False

    def messages(
        self, me: Collection[str], date_order: str | None, zone: tzinfo | None
    ) -> tuple[list[Message], list[Hashable]]:
        """Every row that has text, and its turn. With no recipient column, each is for `me`."""
        table, times, names = self.table, TimeColumn(zone, date_order), set(map(plain_name, me))
        messages, turns = [], []
        for row in table.rows:
            if not (text := table.value(row, "text")).strip():
                continue
            times.add(self.when(row), partial(table.place, row))
            sender, to = self.name(row, "sender"), self.name(row, "recipient")
            aimed = "recipient" not in table.found or plain_name(to) in names
            title = table.value(row, "conversation").strip() or None
            parts = Author(name=sender or None), Conversation(title, title), str(row.number)
            site = table.value(row, "site").strip()
            messages.append(Message(text, site, *parts, aimed=aimed, origin="import"))
            turns.append(self.turn(row))
            if len(messages) > MAX_MESSAGES:
                raise FeedveilError(f"{table.source.name} has over {MAX_MESSAGES:,} messages.")
        moments = times.finish()
        for index, message in enumerate(messages):
            if moment := moments[index]:
                at = datetime.fromtimestamp(moment.seconds, UTC).astimezone(zone)
                exact = Time(at, "second" if at.second else "minute")
                time = exact if moment.timed else Time(at, "day")
                messages[index] = replace(message, time=time)
        return messages, turns
