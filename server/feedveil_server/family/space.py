"""How much a family may store, so that no family or device can fill a shared server's disk."""

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from feedveil_server.storage.models import Alert, Child, DailyCount, Family, Item

FAMILY_CHARACTERS = 10**9
MOST_ALERTS_OR_COUNTS = 100_000
FULL = "This family's space on the server is full. An adult needs to delete some items."


def is_full(session: Session, family: Family) -> bool:
    theirs = Item.child_id.in_([child.id for child in family.children])
    used = session.connection().scalar(select(func.sum(Item.size)).where(theirs))
    return (used or 0) >= FAMILY_CHARACTERS


def has_too_many(session: Session, child: Child, table: type[Alert | DailyCount]) -> bool:
    """These have limits of their own, so that a full log never stops an urgent alert."""
    stored = session.scalars(select(func.count()).where(table.child_id == child.id)).one()
    return stored >= MOST_ALERTS_OR_COUNTS
