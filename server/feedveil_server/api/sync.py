"""The one request that a paired device makes."""

from collections.abc import Sequence
from typing import TypeVar

from flask import Blueprint, Response
from sqlalchemy import Text, bindparam, cast, delete, select
from sqlalchemy.orm import Session, joinedload, outerjoin

from feedveil_server.api import levels
from feedveil_server.api.errors import SealedError
from feedveil_server.api.messages import Count, Receipt, Rejection, Report, Sync, UrgentAlert
from feedveil_server.api.pairing import audience
from feedveil_server.api.sealing import exchange
from feedveil_server.family import items, notifications, pairing, space
from feedveil_server.storage.batches import insert_all, known_ids
from feedveil_server.storage.columns import now
from feedveil_server.storage.models import (
    Alert,
    Child,
    DailyCount,
    DeletedReport,
    Device,
    Family,
    Item,
)
from feedveil_server.storage.scrubbing import request_scrub
from feedveil_server.vocabulary import UNKNOWN_SENDER

Entry = TypeVar("Entry", Report, UrgentAlert)

# Built once: this is the server's busiest request.
THIS_DEVICE = Device.id == bindparam("device")
LOCK_THE_CHILD = select(Child).join(Device).where(THIS_DEVICE).with_for_update(of=Child)
DEVICE_AND_FAMILY = (
    select(Device, Family)
    .select_from(outerjoin(Device, Child).outerjoin(Family))
    .where(THIS_DEVICE)
    .options(joinedload(Family.adults), joinedload(Family.children))
)

blueprint = Blueprint("sync", __name__, url_prefix="/api/v1")


@blueprint.post("/sync")
def sync() -> Response:
    return exchange(Device, Sync, _sync)


def _sync(session: Session, device_id: str, message: Sync) -> Receipt:
    child = session.scalar(LOCK_THE_CHILD, {"device": device_id})
    # Read after the lock, so that another worker's changes are seen.
    device, _family = session.execute(DEVICE_AND_FAMILY, {"device": device_id}).unique().one()
    if message.sequence <= device.sequence:
        raise SealedError(
            409, "replayed", "This request is older than the last.", last_sequence=device.sequence
        )
    device.sequence = message.sequence

    stored: list[str] = []
    rejected: list[Rejection] = []
    if child and device.paired:
        device.last_contact_at = now()
        device.level, device.training = message.level, message.training
        if message.unpair:
            pairing.unpair(device, by="child")
            notifications.request(session, child.family_id)
        else:
            stored, rejected = _store(session, child, device, message)
    if child and message.withdraw:
        _withdraw(session, child, device, message.withdraw)
    return Receipt(
        **(audience(child) if child and device.paired else {}),
        paired=device.paired,
        ended_by=device.ended_by,
        stored=stored,
        rejected=rejected,
        withdrawn=message.withdraw,
    )


def _store(
    session: Session, child: Child, device: Device, message: Sync
) -> tuple[list[str], list[Rejection]]:
    reports, rejected_reports = _sort_out(device, message.reports)
    alerts, rejected_alerts = _sort_out(device, message.alerts)
    new_reports = _not_yet_stored(session, Item, device, reports)
    new_alerts = _not_yet_stored(session, Alert, device, alerts)
    # Decided first, so that the adults hear of a threat even if there is no room for it.
    if new_alerts or any(report.urgent or report.shared == "by_child" for report in new_reports):
        notifications.request(session, child.family_id)
    if new_reports and space.is_full(child.family):
        rejected_reports += _turn_away(new_reports, reports)
    if new_alerts and space.has_too_many(session, child, Alert):
        rejected_alerts += _turn_away(new_alerts, alerts)

    items.add(session, child, [_as_item(report, device) for report in new_reports])
    _add_alerts(session, child, device, new_alerts)
    _replace_counts(session, child, device, message.counts)
    return [*reports, *alerts], rejected_reports + rejected_alerts


def _sort_out(
    device: Device, entries: Sequence[Entry | Rejection]
) -> tuple[dict[str, Entry], list[Rejection]]:
    allowed: dict[str, Entry] = {}
    rejected = []
    for entry in entries:
        if isinstance(entry, Rejection):
            rejected.append(entry)
        elif reason := levels.objection(device.level, entry):
            rejected.append(Rejection(id=entry.id, reason=reason))
        else:
            allowed.setdefault(entry.id, entry)
    return allowed, rejected


def _not_yet_stored(
    session: Session, table: type[Item | Alert], device: Device, entries: dict[str, Entry]
) -> list[Entry]:
    known = known_ids(session, (table, DeletedReport), device.id, entries) if entries else set()
    return [entry for entry in entries.values() if entry.id not in known]


def _turn_away(new: list[Entry], acknowledged: dict[str, Entry]) -> list[Rejection]:
    """Take the new entries out of both. Refusing the request would block withdrawals too."""
    rejected = [Rejection(id=acknowledged.pop(entry.id).id, reason=space.FULL) for entry in new]
    new.clear()
    return rejected


def _as_item(report: Report, device: Device) -> items.NewItem:
    return items.NewItem(
        device_id=device.id,
        report_id=report.id,
        origin=report.shared,
        text=report.text,
        sender=report.sender or UNKNOWN_SENDER,
        site=report.site,
        link=report.link,
        seen_at=report.seen_at,
        posted_at=report.posted_at,
        category=report.category,
        urgent=report.urgent,
        aimed=report.aimed,
        score=report.score,
        model=report.model,
        child_note=report.note,
    )


def _add_alerts(session: Session, child: Child, device: Device, alerts: list[UrgentAlert]) -> None:
    common = {"child_id": child.id, "device_id": device.id, "received_at": now()}
    rows = [
        {**common, "report_id": alert.id, "seen_at": min(alert.seen_at, now())} for alert in alerts
    ]
    insert_all(session, Alert, rows)


def _replace_counts(session: Session, child: Child, device: Device, counts: list[Count]) -> None:
    if not counts or space.has_too_many(session, child, DailyCount):
        return
    totals = {count.day: count.count for count in counts}
    common = {"child_id": child.id, "device_id": device.id}
    rows = [{**common, "day": day, "total": total} for day, total in totals.items()]
    insert_all(session, DailyCount, rows, merge=_newer)


def _newer(_stored: object, new: object) -> object:
    return new


def _withdraw(session: Session, child: Child, device: Device, ids: list[str]) -> None:
    items.erase(session, child, (Item.device_id == device.id) & Item.report_id.in_(ids))
    session.execute(delete(Alert).filter_by(device_id=device.id).where(Alert.report_id.in_(ids)))
    counts = delete(DailyCount).filter_by(child_id=child.id, device_id=device.id)
    session.execute(counts.where(cast(DailyCount.day, Text).in_(ids)))
    request_scrub(session)
