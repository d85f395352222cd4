"""Reading a child's log."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from sqlalchemy import ColumnElement, Select, func, literal, select, tuple_
from sqlalchemy.orm import Session, selectinload

from feedveil_server.storage.models import Child, Item
from feedveil_server.vocabulary import NO_CATEGORY

NEWEST_FIRST = (Item.happened_at.desc(), Item.id.desc())


@dataclass(frozen=True)
class Filters:
    words: str = ""
    category: str = ""
    status: str = ""
    origin: str = ""
    urgent: bool = False
    sender: tuple[str, str] | None = None
    """An author's key, and the site."""
    first_day: date | None = None
    last_day: date | None = None
    ids: Sequence[int] | None = None


def newest(
    session: Session,
    child: Child,
    filters: Filters,
    limit: int,
    before: tuple[datetime, int] | None = None,
) -> Sequence[Item]:
    """`before` is a place in the log: an item's `happened_at` and id."""
    query = _select(child, filters).order_by(*NEWEST_FIRST).limit(limit)
    if before:
        place = tuple_(literal(before[0], Item.happened_at.type), literal(before[1], Item.id.type))
        query = query.where(tuple_(Item.happened_at, Item.id) < place)
    return session.scalars(query).all()


def last_to_arrive(session: Session, child: Child, filters: Filters, limit: int) -> Sequence[Item]:
    query = _select(child, filters).order_by(Item.received_at.desc(), Item.id.desc())
    return session.scalars(query.limit(limit)).all()


def matching(session: Session, child: Child, filters: Filters) -> Iterator[Item]:
    """Every item that matches, oldest first."""
    query = _select(child, filters).order_by(Item.happened_at, Item.id)
    return iter(session.scalars(query.execution_options(yield_per=500)))


def count(session: Session, child: Child, filters: Filters) -> int:
    return session.scalars(select(func.count(Item.id)).where(*_conditions(child, filters))).one()


def _select(child: Child, filters: Filters) -> Select[Item]:
    return select(Item).where(*_conditions(child, filters)).options(selectinload(Item.notes))


def _conditions(child: Child, filters: Filters) -> Iterator[ColumnElement[bool]]:
    yield Item.child_id == child.id
    for column, value in (
        (func.coalesce(Item.category, NO_CATEGORY), filters.category),
        (Item.status, filters.status),
        (Item.origin, filters.origin),
        (Item.urgent, filters.urgent),
    ):
        if value:
            yield column == value
    if filters.sender:
        yield (Item.sender_key == filters.sender[0]) & (Item.site == filters.sender[1])
    midnight = time(tzinfo=child.family.zone)
    if filters.first_day:
        yield Item.happened_at >= datetime.combine(filters.first_day, midnight)
    if filters.last_day:
        yield Item.happened_at < datetime.combine(filters.last_day + timedelta(1), midnight)
    if filters.ids is not None:
        yield Item.id.in_(filters.ids)
    # No full-text index, as that would keep the words of deleted posts.
    for word in filters.words.casefold().split():
        yield Item.search_text.contains(word.removeprefix("@") or word, autoescape=True)
