"""A flagged message, and the people at its two ends."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from datetime import datetime, timezone, tzinfo
from typing import Literal, NamedTuple, TypeVar

# What a message's time is: when it was sent, when it was first seen, or only its day.
Timing = Literal["sent", "seen", "day"]
Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True, order=True)
class Person:
    """The same name on two sites is two people."""

    name: str
    site: str = ""


class Message(NamedTuple):
    # None is unknown, and two unknowns are not the same person.
    sender: Person | None
    recipient: Person | None
    text: str
    # From `in_zone`.
    time: datetime | None
    category: str | None = None
    urgent: bool = False
    timing: Timing = "sent"


def in_zone(moment: datetime, zone: tzinfo | None) -> datetime:
    """With a fixed offset: Python subtracts a named zone's times as if clocks never changed."""
    local = moment.astimezone(zone)
    offset = local.utcoffset()
    return local if offset is None else local.replace(tzinfo=timezone(offset))


def plain_name(name: str) -> str:
    """Sites ignore a handle's letter case, and people type it with or without its sign."""
    return unicodedata.normalize("NFC", name).strip().removeprefix("@").removeprefix("u/").lower()


def grouped(
    messages: Iterable[Message], key: Callable[[Message], Key | None]
) -> dict[Key, list[Message]]:
    """Those whose key is None are left out."""
    groups = defaultdict(list)
    for message in messages:
        if (found := key(message)) is not None:
            groups[found].append(message)
    return dict(groups)


def in_time_order(messages: Iterable[Message]) -> list[tuple[datetime, Message]]:
    """Those that have a time."""
    return sorted(((each.time, each) for each in messages if each.time), key=lambda pair: pair[0])
