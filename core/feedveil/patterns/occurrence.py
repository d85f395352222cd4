"""What patterns are found in: each flagged message, reduced to who, when and what kind."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timezone, tzinfo
from typing import NamedTuple, TypeVar

from feedveil.message import Message, Time
from feedveil.patterns.accounts import accounts_of
from feedveil.patterns.rules import WITH_A_DAY, WITH_A_MINUTE

Key = TypeVar("Key", bound=Hashable)
Item = TypeVar("Item")


@dataclass(frozen=True, order=True)
class Person:
    """The same name on two sites is two people."""

    name: str
    site: str = ""


class Occurrence(NamedTuple):
    # None is unknown, and two unknowns are not the same person.
    sender: Person | None
    recipient: Person | None
    text: str
    # From `usable_time`: None unless at least the day is known.
    time: datetime | None
    category: str | None = None
    urgent: bool = False
    to_the_minute: bool = True


def occurrences(
    flagged: Sequence[tuple[Message, str | None, bool]], zone: tzinfo | None
) -> list[Occurrence]:
    """One for each message, given with its category and urgency, in the same order."""
    accounts = accounts_of([message for message, _, _ in flagged])
    return [
        Occurrence(
            sender=Person(account.name, message.site) if account else None,
            recipient=None,
            text=message.text,
            time=usable_time(message.time, zone),
            category=category,
            urgent=urgent,
            to_the_minute=bool(message.time and message.time.precision in WITH_A_MINUTE),
        )
        for (message, category, urgent), account in zip(flagged, accounts, strict=True)
    ]


def usable_time(time: Time | None, zone: tzinfo | None) -> datetime | None:
    return local_time(time, zone) if time and time.precision in WITH_A_DAY else None


def local_time(time: Time, zone: tzinfo | None) -> datetime:
    """A bare date is the same date in every zone."""
    return in_zone(time.at, zone if time.has_clock else time.at.tzinfo)


def in_zone(moment: datetime, zone: tzinfo | None) -> datetime:
    """With a fixed offset: Python subtracts a named zone's times as if clocks never changed."""
    local = moment.astimezone(zone)
    offset = local.utcoffset()
    return local if offset is None else local.replace(tzinfo=timezone(offset))


def grouped(items: Iterable[Item], key: Callable[[Item], Key | None]) -> dict[Key, list[Item]]:
    """Those whose key is None are left out."""
    groups = defaultdict(list)
    for item in items:
        if (found := key(item)) is not None:
            groups[found].append(item)
    return dict(groups)


def in_time_order(messages: Iterable[Occurrence]) -> list[tuple[datetime, Occurrence]]:
    """Those that have a time."""
    return sorted(((each.time, each) for each in messages if each.time), key=lambda pair: pair[0])
