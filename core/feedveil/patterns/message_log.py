"""A file of messages: its columns, its people, and the messages that were flagged."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from functools import partial

from feedveil.detector import Verdict
from feedveil.errors import FeedveilError
from feedveil.message import Message, plain_name
from feedveil.patterns.occurrence import Occurrence, Person, in_zone, occurrences, usable_time
from feedveil.inputs.tables import Column, Row, Table, text_column
from feedveil.inputs.tables.dates import TimeColumn, is_clock_alone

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
}
MAX_FLAGGED = 500_000
SITE = Column("site", ("site", "platform"))
DAY = Column("date", ("date", "day"))
NOBODY = frozenset(
    {"", "-", "?", "n/a", "null", "unknown", "anonymous", "[deleted]", "[removed]", "deleted user"}
)

Key = tuple[str, str]


@dataclass(frozen=True)
class MessageLog:
    size: int
    # Flagged, but sent to their own sender, so aimed at nobody in the log.
    to_self: int
    # In an order that does not depend on the file's.
    flagged: list[Occurrence]
    first_and_last: tuple[datetime, datetime] | None


def columns(chosen: Mapping[str, str | None]) -> list[Column]:
    """For each role that is wanted, the name that the user gave its column, if any."""
    ways_round = {"recipient": ", or add --all-to NAME", "time": ", or add --no-times"}
    return [
        text_column(name)
        if role == "text"
        else Column(
            role,
            [name] if name else NAMES[role],
            f"Choose one with --{role}-column{ways_round.get(role, '')}.",
        )
        for role, name in chosen.items()
    ]


def read_log(
    table: Table,
    judged: Iterable[tuple[Sequence[Row], Sequence[Verdict]]],
    zone: tzinfo | None,
    date_order: str | None,
    all_to: str | None,
) -> MessageLog:
    times, people = TimeColumn(zone, date_order), _People()
    site_column, day_column = (next(iter(c.matches(table.columns)), "") for c in (SITE, DAY))
    flagged, to_self = [], 0
    for rows, verdicts in judged:
        for row, verdict in zip(rows, verdicts, strict=True):
            if verdict.flagged:
                site = str(row.cells.get(site_column) or "")
                sender = people.key(table.value(row, "sender"), site)
                to = (all_to, "") if all_to else (table.value(row, "recipient"), site)
                recipient = people.key(*to)
                if sender and recipient in (sender, (sender[0], "")):
                    to_self += 1
                else:
                    text = table.value(row, "text")
                    message = Occurrence(None, None, text, None, verdict.category, verdict.urgent)
                    flagged.append((len(times), sender, recipient, message))
            times.add(_time_cell(table, row, day_column), partial(table.place, row))
        if len(flagged) > MAX_FLAGGED:
            raise FeedveilError(
                f"{table.source.name} has over {MAX_FLAGGED:,} flagged messages. Split it by date."
            )

    def local(seconds: float) -> datetime:
        return in_zone(datetime.fromtimestamp(seconds, UTC), zone)

    moments, named = times.finish(), people.named()
    messages = []
    for index, sender, recipient, message in flagged:
        message = message._replace(sender=named[sender], recipient=named[recipient])
        if moment := moments[index]:
            message = message._replace(time=local(moment.seconds), to_the_minute=moment.timed)
        messages.append(message)
    span = moments.first_and_last()
    messages.sort(key=_canonical)
    return MessageLog(len(times), to_self, messages, span and (local(span[0]), local(span[1])))


def log_of(judged: Iterable[tuple[Message, Verdict]], zone: tzinfo | None) -> MessageLog:
    """The log of a chat export. A message's recipient is the conversation that it was sent to."""
    size, flagged, first, last = 0, [], None, None
    for message, verdict in judged:
        size += 1
        if time := usable_time(message.time, zone):
            first, last = min(first or time, time), max(last or time, time)
        if verdict.flagged:
            flagged.append((message, verdict.category, verdict.urgent))
    found = [
        each._replace(recipient=Person(to, message.site) if to else None)
        for each, (message, _, _) in zip(occurrences(flagged, zone), flagged, strict=True)
        for to in [message.conversation.title or message.conversation.id]
    ]
    span = (first, last) if first and last else None
    return MessageLog(size, 0, sorted(found, key=_canonical), span)


def _time_cell(table: Table, row: Row, day_column: str) -> str:
    cell = table.value(row, "time") if "time" in table.found else ""
    if "time" in table.found and day_column in row.cells and (not cell or is_clock_alone(cell)):
        day = str(row.cells[day_column] or "").removesuffix(" 00:00:00")
        return f"{day} {cell}"
    return cell


def _canonical(message: Occurrence) -> tuple[float, str, Person, Person]:
    nobody = Person("")
    seconds = message.time.timestamp() if message.time else 0
    return seconds, message.text, message.sender or nobody, message.recipient or nobody


class _People:
    """One person for all the spellings of a name, shown by the commonest."""

    def __init__(self) -> None:
        self._spellings: dict[Key, Counter[Key]] = defaultdict(Counter)

    def key(self, name: str, site: str) -> Key | None:
        key = plain_name(name), site.strip().lower()
        if key[0] in NOBODY:
            return None
        self._spellings[key][name.strip(), site.strip()] += 1
        return key

    def named(self) -> dict[Key | None, Person | None]:
        people: dict[Key | None, Person | None] = {None: None}
        for key, counts in self._spellings.items():
            people[key] = Person(*max(sorted(counts), key=counts.__getitem__))
        return people
