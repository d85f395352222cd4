"""Who and how often. Only items aimed at the child, and that no adult has dismissed, count."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from feedveil.message import Author
from feedveil_server.storage.models import Child, DailyCount, Item
from feedveil_server.vocabulary import NO_CATEGORY

COUNTED = Item.aimed & (Item.status != "dismissed")

Series = dict[date, int]


@dataclass(frozen=True)
class Sender:
    author: Author
    site: str
    total: int
    first_day: date
    last_day: date


def senders(session: Session, child: Child, *, limit: int, skip: int = 0) -> list[Sender]:
    """The most frequent first, each under the name that they last used."""
    ranking = (
        select(func.max(Item.id), Item.site, func.count(), func.min(Item.day), func.max(Item.day))
        .where(Item.child_id == child.id, COUNTED)
        .group_by(Item.site, Item.sender_key)
        .order_by(func.count().desc(), Item.site, Item.sender_key)
    )
    rows = session.execute(ranking.offset(skip).limit(limit)).all()
    latest = select(Item.id, Item.message).where(Item.id.in_([row[0] for row in rows]))
    authors = {item_id: message.author for item_id, message in session.execute(latest)}
    return [Sender(authors[row[0]], *row[1:]) for row in rows if row[0] in authors]


def shared_by_category(session: Session, child: Child, since: date) -> dict[str, Series]:
    query = (
        select(Item.day, Item.category, func.count())
        .where(Item.child_id == child.id, Item.day >= since, COUNTED)
        .group_by(Item.day, Item.category)
    )
    by_category: dict[str, Series] = defaultdict(dict)
    for day, category, total in session.execute(query):
        by_category[category or NO_CATEGORY][day] = total
    return by_category


def counted_on_devices(session: Session, child: Child, since: date) -> Series:
    """Each day's highest count. Two browsers may have seen the same posts, so a sum could lie."""
    query = (
        select(DailyCount.day, func.max(DailyCount.total))
        .where(DailyCount.child_id == child.id, DailyCount.day >= since)
        .group_by(DailyCount.day)
    )
    return dict(session.execute(query).all())
