"""A child's items as the messages that `feedveil.patterns` reads."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import Row, func, select
from sqlalchemy.orm import Session

from feedveil.message import Author, Message, Time
from feedveil.patterns.occurrence import Occurrence, Person, grouped, occurrences
from feedveil.patterns.rules import CHARACTERS_READ, REPEATED_MESSAGES
from feedveil_server.family.log import NEWEST_FIRST
from feedveil_server.family.tallies import COUNTED
from feedveil_server.storage.models import Child, Item
from feedveil_server.vocabulary import NO_CATEGORY

# Sixteen weeks: what the longest comparison of rates looks back over.
PERIOD = timedelta(weeks=16)
MOST_MESSAGES = 1000

AnyRow = Row[*tuple[Any, ...]]


def recent(
    session: Session, child: Child, now: datetime
) -> tuple[list[Occurrence], datetime | None]:
    """The counted items of the period, and where they were cut off if there were too many."""
    text = func.substr(Item.text, 1, CHARACTERS_READ).label("text")
    facts = (Item.sender, Item.site, Item.category, Item.urgent, Item.origin)
    query = (
        select(text, Item.seen_at, Item.posted_at, *facts)
        .where(Item.child_id == child.id, COUNTED, Item.seen_at >= now - PERIOD)
        .order_by(*NEWEST_FIRST)
    )
    rows = session.execute(query.limit(MOST_MESSAGES + 1)).all()
    kept = [row for row in rows[:MOST_MESSAGES] if happened_at(row) >= now - PERIOD]
    # Before the cut, only the few posts that were seen late are known.
    cut_at = rows[-1].seen_at if len(rows) > MOST_MESSAGES else None
    return as_messages(reversed(kept), child.family.zone), cut_at


def happened_at(item: Item | AnyRow) -> datetime:
    """When it was posted, if the site said so and that can be true."""
    return min(item.posted_at or item.seen_at, item.seen_at)


def as_messages(items: Iterable[Item | AnyRow], zone: ZoneInfo) -> list[Occurrence]:
    """Oldest first. All are to the one child, who needs no name."""
    flagged = [
        (_message(item), item.category or NO_CATEGORY, item.urgent)
        for item in sorted(items, key=happened_at)
    ]
    return occurrences(flagged, zone)


def _message(item: Item | AnyRow) -> Message:
    at = item.seen_at if item.origin == "by_adult" else item.posted_at
    author = Author(handle=item.sender or None)
    return Message(item.text, item.site, author, time=Time(at) if at else None)


def repeated_senders(messages: Iterable[Occurrence]) -> list[tuple[Person, list[Occurrence]]]:
    """The most frequent first."""
    senders = grouped(messages, lambda message: message.sender).items()
    repeated = [pair for pair in senders if len(pair[1]) >= REPEATED_MESSAGES]
    return sorted(repeated, key=lambda pair: -len(pair[1]))
