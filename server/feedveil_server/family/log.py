"""Reading a child's log. Each query does a bounded amount of work, however long the log is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from sqlalchemy import ColumnElement, Select, and_, func, literal, select, true, tuple_
from sqlalchemy.orm import Session, selectinload

from feedveil_server.storage.models import Alert, Child, Item
from feedveil_server.vocabulary import NO_CATEGORY

PAGE_SIZE = 30
# A search looks through this many items, then offers to look further back. That spares us a
# full-text index, which would keep the words of deleted posts.
SEARCH_DEPTH = 5000
NEWEST_FIRST = (Item.seen_at.desc(), Item.id.desc())

Conditions = list[ColumnElement[bool]]
Position = tuple[datetime, int]
"""A place in the log: an item's `seen_at` and id."""


@dataclass(frozen=True)
class Filters:
    words: str = ""
    category: str = ""
    status: str = ""
    urgent: bool = False
    sender: tuple[str, str] | None = None
    """A handle and its site."""
    first_day: date | None = None
    last_day: date | None = None


@dataclass(frozen=True)
class Page:
    items: Sequence[Item]
    older: Position | None
    """Where the next page starts, unless this one reached the end."""


def page(
    session: Session,
    child: Child,
    filters: Filters,
    before: Position | None = None,
    size: int = PAGE_SIZE,
) -> Page:
    indexed, unindexed = _conditions(child, filters)
    if before:
        seen_at, item_id = before
        position = tuple_(literal(seen_at, Item.seen_at.type), literal(item_id, Item.id.type))
        indexed.append(tuple_(Item.seen_at, Item.id) < position)
    depth = SEARCH_DEPTH if unindexed else size
    candidates = select(Item.id, and_(true(), *unindexed)).where(*indexed).order_by(*NEWEST_FIRST)

    found: list[int] = []
    last_id, more = 0, False
    with session.connection().execute(candidates.limit(depth + 1)) as rows:
        for looked_at, (item_id, matches) in enumerate(rows):
            if looked_at == depth or (matches and len(found) == size):
                more = True
                break
            last_id = item_id
            if matches:
                found.append(item_id)

    last = session.get(Item, last_id) if more else None
    items = session.scalars(_with_notes().where(Item.id.in_(found)).order_by(*NEWEST_FIRST)).all()
    return Page(items, (last.seen_at, last.id) if last else None)


def matching(session: Session, child: Child, filters: Filters) -> Iterator[Item]:
    """Every item that matches, oldest first. This one is for exports, and is not bounded."""
    indexed, unindexed = _conditions(child, filters)
    query = _with_notes().where(*indexed, *unindexed).order_by(Item.seen_at, Item.id)
    return iter(session.scalars(query.execution_options(yield_per=500)))


def with_ids(session: Session, child: Child, ids: Sequence[int]) -> Iterator[Item]:
    chosen = session.scalars(_with_notes().where(Item.id.in_(ids)))
    own = (item for item in chosen if item.child_id == child.id)
    return iter(sorted(own, key=lambda item: (item.seen_at, item.id)))


def count(session: Session, child: Child, filters: Filters, at_most: int) -> int:
    indexed, unindexed = _conditions(child, filters)
    some = select(Item.id).where(*indexed, *unindexed).order_by(*NEWEST_FIRST).limit(at_most)
    return session.scalars(select(func.count()).select_from(some.subquery())).one()


def waiting_alerts(session: Session, child: Child, at_most: int) -> Sequence[Alert]:
    waiting = select(Alert).filter_by(child_id=child.id, handled=False)
    return session.scalars(waiting.order_by(Alert.seen_at.desc()).limit(at_most)).all()


def _with_notes() -> Select[Item]:
    return select(Item).options(selectinload(Item.notes))


def _conditions(child: Child, filters: Filters) -> tuple[Conditions, Conditions]:
    """Those that a single index of `Item` answers in time order, and the rest."""
    indexed: Conditions = [Item.child_id == child.id]
    unindexed: Conditions = []
    midnight = time(tzinfo=child.family.zone)
    if filters.first_day:
        indexed.append(Item.seen_at >= datetime.combine(filters.first_day, midnight))
    if filters.last_day:
        indexed.append(Item.seen_at < datetime.combine(filters.last_day + timedelta(1), midnight))
    if filters.sender:
        handle, site = filters.sender
        indexed += [Item.sender == handle, Item.site == site]

    status_is_indexed = filters.status and not filters.sender
    beside_status = indexed if status_is_indexed else unindexed
    if filters.status:
        beside_status.append(Item.status == filters.status)
    if filters.urgent:
        beside_status.append(Item.urgent == true())

    if filters.category:
        unindexed.append(func.coalesce(Item.category, NO_CATEGORY) == filters.category)
    for word in filters.words.casefold().split():
        unindexed.append(Item.search_text.contains(word, autoescape=True))
    return indexed, unindexed
