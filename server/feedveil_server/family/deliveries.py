"""What one browser has sent: taking it in, taking it back, and saying what became of it."""

from collections.abc import Collection, Mapping
from datetime import date, datetime
from typing import Any

from sqlalchemy import Text, cast, delete, func, insert, select, update
from sqlalchemy.orm import Session

from feedveil_server.family import history, items, pairing
from feedveil_server.storage.columns import now
from feedveil_server.storage.models import Alert, Child, DailyCount, Delivery, Device, Item, Note
from feedveil_server.storage.scrubbing import request_scrub


def already_sent(session: Session, device: Device, ids: Collection[str]) -> set[str]:
    return {
        report_id
        for table in (Delivery, Alert)
        for report_id in session.scalars(
            select(table.report_id).filter_by(device_id=device.id).where(table.report_id.in_(ids))
        )
    }


def add_alerts(
    session: Session, child: Child, device: Device, times: Mapping[str, datetime]
) -> None:
    common = {"child_id": child.id, "device_id": device.id, "received_at": now()}
    session.add_all(Alert(**common, report_id=key, seen_at=time) for key, time in times.items())


def add_reports(
    session: Session, child: Child, device: Device, reports: Mapping[str, items.NewItem]
) -> None:
    fingerprints = {key: new.fingerprint(child) for key, new in reports.items()}
    others = [other.id for other in child.devices if other is not device]
    gone = select(Delivery).filter_by(item_id=None).where(Delivery.device_id.in_(others))
    sent_again = select(Item).filter_by(fingerprint=Delivery.fingerprint).exists()
    gone = gone.where(Delivery.fingerprint.in_(fingerprints.values()), ~sent_again)
    was_withdrawn = {row.fingerprint: row.withdrawn for row in session.scalars(gone)}
    # What was withdrawn or deleted does not come back just because another browser sees it.
    kept = {
        key: new
        for key, new in reports.items()
        if new.origin == "by_child" or fingerprints[key] not in was_withdrawn
    }
    if len(kept) < len(reports):
        pairing.revise([device])
    item_ids = dict(zip(kept, items.add(session, child, list(kept.values()), device), strict=True))
    rows = [
        {
            "device_id": device.id,
            "report_id": key,
            "item_id": item_ids.get(key),
            "fingerprint": fingerprint,
            "withdrawn": key not in kept and was_withdrawn[fingerprint],
        }
        for key, fingerprint in fingerprints.items()
    ]
    session.connection().execute(insert(Delivery), rows)

    # An alert has nothing but its time to say which post it stood for.
    approved = {key: new for key, new in kept.items() if new.origin == "by_child"}
    urgent = {new.seen_at: item_ids[key] for key, new in approved.items() if new.urgent}
    alone = select(Alert).filter_by(child_id=child.id, item_id=None)
    for alert in session.scalars(alone.where(Alert.seen_at.in_(urgent))) if urgent else []:
        alert.item_id = urgent.pop(alert.seen_at, None)


def amend(
    session: Session, child: Child, device: Device, reports: Mapping[str, items.NewItem]
) -> None:
    """Take what a page has since said of a post. Only a preview, which has no id, gains words."""
    sent = select(Delivery, Item).join(Item).where(Delivery.device_id == device.id)
    for delivery, item in session.execute(sent.where(Delivery.report_id.in_(reports))):
        new, old = reports[delivery.report_id], item.message
        is_fuller = old.id is None or (old.id, old.text) == (new.message.id, new.message.text)
        if is_fuller and new.message != old and new.origin == item.origin == "automatically":
            item.message, item.assessment = new.message, new.assessment
            item.fingerprint = delivery.fingerprint = new.fingerprint(child)
            items.reindex(child, [item])


def set_counts(session: Session, child: Child, device: Device, totals: Mapping[date, int]) -> None:
    theirs = {"child_id": child.id, "device_id": device.id}
    session.execute(delete(DailyCount).filter_by(**theirs).where(DailyCount.day.in_(totals)))
    session.add_all(DailyCount(**theirs, day=day, total=total) for day, total in totals.items())


def withdraw(session: Session, child: Child, device: Device, ids: Collection[str]) -> None:
    """A post goes even if another browser sent it too: the child wants it gone."""
    run = session.connection().execute
    session.flush()
    named = (Delivery.device_id == device.id) & Delivery.report_id.in_(ids)
    posts = (
        run(select(Delivery.item_id).where(named, Delivery.item_id.is_not(None))).scalars().all()
    )
    run(update(Delivery).where(named | Delivery.item_id.in_(posts)).values(withdrawn=True))
    run(
        update(Alert)
        .filter_by(child_id=child.id)
        .where(Alert.item_id.in_(posts))
        .values(item_id=None)
    )
    notes = run(select(func.count()).where(Note.item_id.in_(posts))).scalar_one()
    items.erase(session, child, Item.id.in_(posts))
    alerts = delete(Alert).filter_by(device_id=device.id).where(Alert.report_id.in_(ids))
    counts = delete(DailyCount).filter_by(child_id=child.id, device_id=device.id)
    numbers = {
        "posts": len(posts),
        "alerts": run(alerts).rowcount,
        "counts": run(counts.where(cast(DailyCount.day, Text).in_(ids))).rowcount,
    }
    if any(numbers.values()):
        history.add(session, child.id, "withdrew", notes=notes, **numbers)
        request_scrub(session)


def inventory(session: Session, device: Device) -> dict[str, Any]:
    alerts = session.scalars(select(Alert.report_id).filter_by(device_id=device.id))
    ids: dict[str, list[str]] = {"held": list(alerts), "withdrawn": [], "deleted": []}
    sent = select(Delivery.report_id, Delivery.item_id, Delivery.withdrawn)
    for report_id, item_id, withdrawn in session.execute(sent.filter_by(device_id=device.id)):
        ids["held" if item_id else "withdrawn" if withdrawn else "deleted"].append(report_id)
    counts = select(DailyCount).filter_by(child_id=device.child_id, device_id=device.id)
    return {**ids, "counts": {str(row.day): row.total for row in session.scalars(counts)}}
