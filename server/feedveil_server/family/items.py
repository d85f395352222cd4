"""Every change to a child's items. Call these only while holding `lock_child`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, delete, insert, select, update
from sqlalchemy.orm import Session, selectinload

from feedveil.message import Assessment, Author, Message
from feedveil_server.family import pairing
from feedveil_server.storage import indexing
from feedveil_server.storage.columns import now
from feedveil_server.storage.models import ALL_ADULTS, Child, Delivery, Device, Item
from feedveil_server.storage.scrubbing import request_scrub
from feedveil_server.vocabulary import Category, Origin


@dataclass(kw_only=True)
class NewItem:
    origin: Origin
    message: Message
    assessment: Assessment | None = None
    kind: Category | None = None
    seen_at: datetime = field(default_factory=now)
    child_note: str | None = None
    added_by: str | None = None

    @property
    def urgent(self) -> bool:
        return indexing.is_urgent(self.assessment, self.kind)

    def fingerprint(self, child: Child) -> str:
        return indexing.fingerprint(child.id, self.message, self.seen_at)


def lock_child(session: Session, child_id: int) -> Child | None:
    """Make other workers' changes to this child's records wait until the transaction ends."""
    return session.scalar(select(Child).filter_by(id=child_id).with_for_update())


def add(
    session: Session, child: Child, new_items: Sequence[NewItem], device: Device | None = None
) -> list[int]:
    """Returns the id of each one's item. A message that the log already has is not added again."""
    fingerprints = [new.fingerprint(child) for new in new_items]
    same = select(Item).where(Item.fingerprint.in_(fingerprints))
    if device:  # What one browser sends as two messages is two messages.
        its_own = select(Delivery).filter_by(item_id=Item.id, device_id=device.id).exists()
        same = same.where(Item.device_id.is_not(None), ~its_own)
    known = defaultdict(list)
    for item in session.scalars(same):
        known[item.fingerprint].append(item)

    ids: list[int | None] = []
    rows = []
    for new, fingerprint in zip(new_items, fingerprints, strict=True):
        if known[fingerprint]:
            ids.append(_merge(child, known[fingerprint].pop(), new, device))
        else:
            ids.append(None)
            rows.append({**_row(child, new, device), "fingerprint": fingerprint})
    returning = insert(Item).returning(Item.id, sort_by_parameter_order=True)
    added = iter(session.connection().scalars(returning, rows).all() if rows else [])
    _join_senders(session, child, [new.message for new in new_items])
    return [item_id or next(added) for item_id in ids]


def _join_senders(session: Session, child: Child, messages: list[Message]) -> None:
    """Discord gives an id only once someone has a picture. Their earlier posts are still theirs."""
    owners = {
        (message.site, Author(name=message.author.name).key): message.author.key
        for message in messages
        if message.author.id and message.author.name and not message.author.handle
    }
    theirs = (Item.child_id == child.id) & Item.site.in_({site for site, _ in owners})
    named = select(Item.site, Item.sender_key).where(Item.sender_key.in_([k for _, k in owners]))
    run = session.connection().execute
    for site, key in run(named.where(theirs).distinct()).all() if owners else []:
        earlier = update(Item).filter_by(child_id=child.id, site=site, sender_key=key)
        run(earlier.values(sender_key=owners.get((site, key), key)))


def _row(child: Child, new: NewItem, device: Device | None) -> dict[str, Any]:
    # A wrong clock must not pin an item to the top of the log.
    seen_at, zone = min(new.seen_at, now()), child.family.zone
    return {
        **vars(new),
        **indexing.columns(new.message, new.assessment, new.kind, seen_at, zone, [new.child_note]),
        "child_id": child.id,
        "device_id": device and device.id,
        "newest_reader": device.newest_reader if device else ALL_ADULTS,
        "hidden": False,
        "seen_at": seen_at,
        "received_at": now(),
        "status": "confirmed" if new.origin == "by_adult" else "new",
    }


def _merge(child: Child, item: Item, new: NewItem, device: Device | None) -> int:
    """Whatever the child adds by sending it again must not be lost."""
    if device:
        item.newest_reader = max(item.newest_reader, device.newest_reader)
    if new.origin == "by_child":
        notes = dict.fromkeys(filter(None, [item.child_note, new.child_note]))
        item.child_note = "\n".join(notes) or None
        item.origin, item.message, item.received_at = "by_child", new.message, now()
        item.kind, item.hidden = new.kind or item.kind, False
        if item.status == "dismissed":
            item.status, item.reviewed_by = "new", None
        reindex(child, [item])
    return item.id


def reindex(child: Child, changed: Iterable[Item]) -> None:
    """Call it after a change to an item's message or notes."""
    for item in changed:
        notes = [item.child_note, *(note.text for note in item.notes)]
        columns = indexing.columns(
            item.message, item.assessment, item.kind, item.seen_at, child.family.zone, notes
        )
        if item.sender_key.startswith("id:") and not item.message.author.id:
            del columns["sender_key"]  # It may be one that `_join_senders` gave it.
        for name, value in columns.items():
            setattr(item, name, value)


def reindex_all(session: Session, child: Child) -> None:
    """A new time zone moves items between days, those that this adult cannot read included."""
    with Session(session.connection()) as unrestricted:
        theirs = select(Item).filter_by(child_id=child.id).options(selectinload(Item.notes))
        for part in unrestricted.scalars(theirs.execution_options(yield_per=1000)).partitions():
            reindex(child, part)
            unrestricted.flush()


def erase(session: Session, child: Child, which: ColumnElement[bool]) -> None:
    """Delete the child's items that match, with their notes. Their browsers will learn of it."""
    theirs = delete(Item).where(Item.child_id == child.id, which)
    if session.connection().execute(theirs).rowcount:
        pairing.revise(child.devices)
        request_scrub(session)
