"""The order in which exhibits are printed, with each one's number and sender."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, tzinfo
from itertools import count

from feedveil.evidence.exhibit import Exhibit
from feedveil.message import Message
from feedveil.patterns.accounts import Account, accounts_of
from feedveil.patterns.occurrence import Occurrence, grouped, occurrences


@dataclass(frozen=True, slots=True)
class Row:
    exhibit: Exhibit
    # Both are None where it is not counted.
    number: int | None = None
    account: Account | None = None

    @property
    def is_matched_by_name(self) -> bool:
        author = self.exhibit.message.author
        is_bare = not (author.id or author.handle or author.stated)
        return bool(is_bare and self.account and self.account.key != author.key)

    @property
    def is_renamed(self) -> bool:
        name = self.exhibit.message.author.name
        return bool(name and self.account and self.account.shown != name)


@dataclass(frozen=True)
class Arrangement:
    # With the oldest start first, each in its own order.
    conversations: list[list[Row]]
    # Adults' accounts of incidents.
    incidents: list[Row]
    # The counted rows, by number, as patterns see them.
    counted: list[tuple[Row, Occurrence]]


def arrange(given: Iterable[Exhibit], zone: tzinfo | None) -> Arrangement:
    exhibits = _without_repeated_context(list(given))
    in_order = _oldest_first([each for each in exhibits if not each.account_by])
    counted = [each for each in in_order if each.counted]
    found = zip(
        accounts_of([each.message for each in counted]),
        occurrences([(each.message, each.category, each.urgent) for each in counted], zone),
        strict=True,
    )
    placed = [(each, next(found) if each.counted else None) for each in in_order]
    arrangement, numbers = Arrangement([], [], []), count(1)
    for conversation in grouped(placed, lambda pair: _place(pair[0].message)).values():
        rows = []
        for exhibit, facts in conversation:
            rows.append(Row(exhibit, next(numbers), facts[0]) if facts else Row(exhibit))
            if facts:
                arrangement.counted.append((rows[-1], facts[1]))
        arrangement.conversations.append(rows)
    arrangement.incidents.extend(map(Row, _oldest_first([e for e in exhibits if e.account_by])))
    return arrangement


def _without_repeated_context(exhibits: list[Exhibit]) -> list[Exhibit]:
    """A message can neighbour several, and be chosen too. It stands where it first appears."""
    unnamed = count()
    alike = grouped(exhibits, lambda each: (_place(each.message), each.message.id or next(unnamed)))
    kept = ([each for each in same if not each.context] or same[:1] for same in alike.values())
    return [each for same in kept for each in same]


def _place(message: Message) -> tuple[str, str]:
    conversation = message.conversation
    return message.site, conversation.id or conversation.address or conversation.title or ""


def _oldest_first(exhibits: list[Exhibit]) -> list[Exhibit]:
    """An undated exhibit keeps the place that it was given in."""
    dated: list[tuple[datetime, Exhibit]] = [
        (each.message.time.at, each) for each in exhibits if each.message.time
    ]
    in_order = iter(sorted(dated, key=lambda pair: pair[0]))
    return [next(in_order)[1] if each.message.time else each for each in exhibits]
