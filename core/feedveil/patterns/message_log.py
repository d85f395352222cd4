"""A file of messages: its people, and the messages that were flagged."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from functools import partial

from feedveil.detector import Verdict
from feedveil.errors import FeedveilError
from feedveil.inputs.tables import Row
from feedveil.inputs.tables.dates import TimeColumn
from feedveil.inputs.tables.log import Log
from feedveil.message import Conversation, Message, plain_name
from feedveil.patterns.occurrence import Occurrence, Person, in_zone, occurrences

MAX_FLAGGED = 500_000

Key = tuple[str, str]


@dataclass(frozen=True)
class MessageLog:
    size: int
    # Flagged, but sent to their own sender, so aimed at nobody in the log.
    to_self: int
    # In an order that does not depend on the file's.
    flagged: list[Occurrence]
    first_and_last: tuple[datetime, datetime] | None


def read_log(
    log: Log,
    judged: Iterable[tuple[Sequence[Row], Sequence[Verdict]]],
    zone: tzinfo | None,
    date_order: str | None,
    all_to: str | None,
) -> MessageLog:
    table, times, people = log.table, TimeColumn(zone, date_order), _People()
    flagged, to_self = [], 0
    for rows, verdicts in judged:
        for row, verdict in zip(rows, verdicts, strict=True):
            if verdict.flagged:
                site = table.value(row, "site")
                sender = people.key(log.name(row, "sender"), site)
                to = (all_to, "") if all_to else (log.name(row, "recipient"), site)
                recipient = people.key(*to)
                if sender and recipient in (sender, (sender[0], "")):
                    to_self += 1
                else:
                    text = table.value(row, "text")
                    message = Occurrence(None, None, text, None, verdict.category, verdict.urgent)
                    flagged.append((len(times), sender, recipient, message))
            times.add(log.when(row), partial(table.place, row))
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


def log_of(
    judged: Sequence[tuple[Message, Verdict]], zone: tzinfo | None, all_to: str | None = None
) -> MessageLog:
    """The log of a chat export. Between two people the recipient is the other; else, the chat."""
    voices: dict[Conversation, set[str | None]] = defaultdict(set)
    for message, _ in judged:
        voices[message.conversation].add(message.author.shown)

    def recipient(message: Message) -> Person | None:
        names, title = voices[message.conversation], message.conversation.title
        others = names - {message.author.shown}
        is_direct = len(names) <= 2 and title in names
        name = all_to or (next(iter(others), None) if is_direct else title)
        return Person(name, message.site) if name else None

    flagged = [(message, each.category, each.urgent) for message, each in judged if each.flagged]
    found = [
        each._replace(recipient=recipient(message))
        for each, (message, _, _) in zip(occurrences(flagged, zone), flagged, strict=True)
    ]
    kept = [
        each
        for each in found
        if not (all_to and each.sender and plain_name(each.sender.name) == plain_name(all_to))
    ]
    times = [message.time.at for message, _ in judged if message.time]
    span = (in_zone(min(times), zone), in_zone(max(times), zone)) if times else None
    return MessageLog(len(judged), len(found) - len(kept), sorted(kept, key=_canonical), span)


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
        if not key[0]:
            return None
        self._spellings[key][name.strip(), site.strip()] += 1
        return key

    def named(self) -> dict[Key | None, Person | None]:
        people: dict[Key | None, Person | None] = {None: None}
        for key, counts in self._spellings.items():
            people[key] = Person(*max(sorted(counts), key=counts.__getitem__))
        return people
