"""How much a family may store, so that no family or device can fill a shared server's disk."""

from sqlalchemy import ColumnElement, bindparam, func, select, update
from sqlalchemy.orm import Session

from feedveil_server.storage.batches import Rows
from feedveil_server.storage.models import Alert, Child, DailyCount, Family, Item

FAMILY_CHARACTERS = 10**9
CHARACTERS_PER_ITEM = 500  # Stands for an item's other fields and its index entries.
MOST_ALERTS_OR_COUNTS = 100_000
FULL = "This family's space on the server is full. An adult needs to delete some items."
RESIZE = (
    update(Child)
    .filter_by(id=bindparam("child"))
    .values(log_size=Child.log_size + bindparam("change"))
)


def is_full(family: Family) -> bool:
    return sum(child.log_size for child in family.children) >= FAMILY_CHARACTERS


def has_too_many(session: Session, child: Child, table: type[Alert | DailyCount]) -> bool:
    """These have limits of their own, so that a full log never stops an urgent alert."""
    stored = session.scalars(select(func.count()).where(table.child_id == child.id)).one()
    return stored >= MOST_ALERTS_OR_COUNTS


def take(session: Session, child: Child, rows: Rows) -> None:
    written = sum(len(row["search_text"]) + len(row["link"] or "") for row in rows)
    _resize(session, child, written + CHARACTERS_PER_ITEM * len(rows))


def free(session: Session, child: Child, which: ColumnElement[bool]) -> None:
    written = func.length(Item.search_text) + func.coalesce(func.length(Item.link), 0)
    sizes = session.scalars(select(written + CHARACTERS_PER_ITEM).where(which))
    _resize(session, child, -sum(sizes))


def _resize(session: Session, child: Child, change: int) -> None:
    session.connection().execute(RESIZE, {"child": child.id, "change": change})
