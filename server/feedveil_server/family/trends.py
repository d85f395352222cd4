"""Who and how often, read from the tallies."""

from dataclasses import dataclass
from datetime import date, datetime

from sqlalchemy import func, select
from sqlalchemy.orm import Session, aliased

from feedveil_server.family.tallies import COUNTED
from feedveil_server.storage.models import Child, DailyCount, DayTally, Item, SenderTally

Series = dict[date, int]


@dataclass(frozen=True)
class Sender:
    handle: str
    site: str
    total: int
    first_seen_at: datetime
    last_seen_at: datetime


def senders(session: Session, child: Child, *, limit: int, skip: int = 0) -> list[Sender]:
    """The most frequent first."""
    ranking = (
        select(SenderTally)
        .filter_by(child_id=child.id)
        .order_by(SenderTally.total.desc(), SenderTally.sender.desc(), SenderTally.site.desc())
    )
    tally = aliased(SenderTally, ranking.offset(skip).limit(limit).subquery())
    theirs = (Item.sender == tally.sender) & (Item.site == tally.site)
    seen_at = select(Item.seen_at).where(Item.child_id == child.id, theirs, COUNTED).limit(1)
    query = select(
        tally.sender,
        tally.site,
        tally.total,
        seen_at.order_by(Item.seen_at).scalar_subquery(),
        seen_at.order_by(Item.seen_at.desc()).scalar_subquery(),
    ).order_by(tally.total.desc(), tally.sender.desc(), tally.site.desc())
    return [Sender(*row) for row in session.execute(query)]


def shared_by_category(session: Session, child: Child, since: date) -> dict[str, Series]:
    query = select(DayTally.category, DayTally.day, DayTally.total).filter_by(child_id=child.id)
    by_category: dict[str, Series] = {}
    for category, day, total in session.execute(query.where(DayTally.day >= since)):
        by_category.setdefault(category, {})[day] = total
    return by_category


def counted_on_devices(session: Session, child: Child, since: date) -> Series:
    query = (
        select(DailyCount.day, func.sum(DailyCount.total))
        .filter_by(child_id=child.id)
        .where(DailyCount.day >= since)
        .group_by(DailyCount.day)
    )
    return {day: int(total) for day, total in session.execute(query)}
