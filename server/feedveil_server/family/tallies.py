"""Running totals by day and by sender, so that no page has to count a whole log.

Only items that were aimed at the child, and that no adult has dismissed, are counted.
"""

import operator
from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, delete, select
from sqlalchemy.orm import Session

from feedveil_server.storage.batches import insert_all
from feedveil_server.storage.models import Child, DayTally, Item, SenderTally
from feedveil_server.vocabulary import NO_CATEGORY

COUNTED = Item.aimed & (Item.status != "dismissed")


def count_in(session: Session, child: Child, which: ColumnElement[bool]) -> None:
    _adjust(session, child, _counted(session, which), +1)


def count_out(session: Session, child: Child, which: ColumnElement[bool]) -> None:
    _adjust(session, child, _counted(session, which), -1)
    for tally in (DayTally, SenderTally):
        session.execute(delete(tally).filter_by(child_id=child.id, total=0))


def count_new(session: Session, child: Child, rows: Iterable[Mapping[Any, Any]]) -> None:
    """Count rows that are being inserted, without reading them back."""
    _adjust(session, child, (row for row in rows if row["aimed"]), +1)


def recount(session: Session, child: Child) -> None:
    """Start again, as is needed when a new time zone moves items between days."""
    for tally in (DayTally, SenderTally):
        session.execute(delete(tally).filter_by(child_id=child.id))
    count_in(session, child, Item.child_id == child.id)


def _counted(session: Session, which: ColumnElement[bool]) -> Iterable[Mapping[Any, Any]]:
    query = select(Item.seen_at, Item.category, Item.sender, Item.site).where(which, COUNTED)
    return session.execute(query.execution_options(yield_per=5000)).mappings()


def _adjust(session: Session, child: Child, rows: Iterable[Mapping[Any, Any]], step: int) -> None:
    zone = child.family.zone
    days: Counter[tuple[date, str]] = Counter()
    senders: Counter[tuple[str, str]] = Counter()
    for row in rows:
        days[row["seen_at"].astimezone(zone).date(), row["category"] or NO_CATEGORY] += step
        senders[row["sender"], row["site"]] += step
    if days:
        _add(session, DayTally, child, days)
        _add(session, SenderTally, child, senders)


def _add(
    session: Session, tally: type[DayTally | SenderTally], child: Child, changes: Counter[Any]
) -> None:
    key = [column.name for column in tally.__table__.primary_key]
    rows = [
        dict(zip(key, (child.id, *group), strict=True), total=change)
        for group, change in changes.items()
    ]
    insert_all(session, tally, rows, merge=operator.add)
