"""A child's recent items, as the occurrences that `feedveil.patterns` reads."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from feedveil.patterns.occurrence import Occurrence, Person, occurrences
from feedveil_server.family.log import NEWEST_FIRST
from feedveil_server.family.trends import COUNTED
from feedveil_server.storage.models import Child, Item
from feedveil_server.vocabulary import NO_CATEGORY

# Sixteen weeks: what the longest comparison of rates looks back over.
PERIOD = timedelta(weeks=16)
MOST_MESSAGES = 1000


@dataclass(frozen=True)
class Recent:
    messages: list[Occurrence]
    """Oldest first."""
    sender_keys: dict[Person | None, str]
    cut_at: datetime | None
    """Where they were cut off, if there were too many."""


def recent(session: Session, child: Child, now: datetime) -> Recent:
    query = (
        select(Item.message, Item.category, Item.urgent, Item.sender_key, Item.happened_at)
        .where(Item.child_id == child.id, COUNTED, Item.happened_at >= now - PERIOD)
        .order_by(*NEWEST_FIRST)
    )
    found = session.execute(query.limit(MOST_MESSAGES + 1)).all()
    rows = found[:MOST_MESSAGES][::-1]
    flagged = [(row.message, row.category or NO_CATEGORY, row.urgent) for row in rows]
    messages = occurrences(flagged, child.family.zone)
    keys = {each.sender: row.sender_key for each, row in zip(messages, rows, strict=True)}
    return Recent(messages, keys, found[-1].happened_at if found[MOST_MESSAGES:] else None)
