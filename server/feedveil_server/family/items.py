"""Every change to a child's items. Call these only while holding `lock_child`."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, delete, select, update
from sqlalchemy.orm import Session

from feedveil_server.family import space, tallies
from feedveil_server.storage.batches import insert_all
from feedveil_server.storage.columns import now
from feedveil_server.storage.models import Child, DeletedReport, Item
from feedveil_server.storage.scrubbing import request_scrub
from feedveil_server.vocabulary import Category, Origin, Status

ERASED_AT_A_TIME = 1000


@dataclass(kw_only=True)
class NewItem:
    origin: Origin
    text: str
    sender: str
    site: str
    seen_at: datetime
    category: Category | None
    urgent: bool
    aimed: bool
    link: str | None = None
    posted_at: datetime | None = None
    score: float | None = None
    model: str | None = None
    child_note: str | None = None
    device_id: str | None = None
    report_id: str | None = None

    def search_text(self) -> str:
        return "\n".join([self.sender, self.site, self.child_note or "", self.text]).casefold()


def lock_child(session: Session, child_id: int) -> Child | None:
    """Make other workers' changes to this child's records wait until the transaction ends."""
    return session.scalar(select(Child).filter_by(id=child_id).with_for_update())


def add(session: Session, child: Child, new_items: Sequence[NewItem]) -> None:
    received_at = now()
    rows = [
        {
            **vars(new),
            "child_id": child.id,
            "received_at": received_at,
            # A wrong clock must not pin an item to the top of the log.
            "seen_at": min(new.seen_at, received_at),
            "status": "confirmed" if new.origin == "by_adult" else "new",
            "search_text": new.search_text(),
        }
        for new in new_items
    ]
    if rows:
        insert_all(session, Item, rows)
        space.take(session, child, rows)
        tallies.count_new(session, child, rows)


def set_status(session: Session, child: Child, item: Item, status: Status) -> None:
    this_item = Item.id == item.id
    tallies.count_out(session, child, this_item)
    session.execute(update(Item).where(this_item).values(status=status))
    tallies.count_in(session, child, this_item)


def delete_for_good(session: Session, child: Child, item: Item) -> None:
    """An adult's deletion, of which the device that sent the item knows nothing."""
    if item.device_id:
        session.add(DeletedReport(device_id=item.device_id, report_id=item.report_id))
    erase(session, child, Item.id == item.id)


def erase(session: Session, child: Child, which: ColumnElement[bool]) -> None:
    """Delete the items that match, with their notes. They must all be this child's."""
    while ids := session.scalars(select(Item.id).where(which).limit(ERASED_AT_A_TIME)).all():
        tallies.count_out(session, child, Item.id.in_(ids))
        space.free(session, child, Item.id.in_(ids))
        session.execute(delete(Item).where(Item.id.in_(ids)))
        request_scrub(session)
