"""The one request that a paired device makes."""

from flask import Blueprint, Response
from sqlalchemy import select
from sqlalchemy.orm import Session

from feedveil.message import Assessment, Message
from feedveil_server.api import levels
from feedveil_server.api.errors import SealedError
from feedveil_server.api.messages import Inventory, Receipt, Rejection, Report, Sync, UrgentAlert
from feedveil_server.api.pairing import audience
from feedveil_server.api.sealing import exchange
from feedveil_server.family import deliveries, notifications, pairing, readers, restoring, space
from feedveil_server.family.items import NewItem
from feedveil_server.storage.columns import now
from feedveil_server.storage.models import Alert, Child, DailyCount, Device

blueprint = Blueprint("sync", __name__, url_prefix="/api/v1")


@blueprint.post("/sync")
def sync() -> Response:
    return exchange(Device, Sync, _sync)


def _sync(session: Session, device_id: str, request: Sync) -> Receipt:
    its_child = select(Child).join(Device).where(Device.id == device_id)
    child = session.scalar(its_child.with_for_update(of=Child))
    # Read after the lock, so that another worker's changes are seen.
    device = session.get_one(Device, device_id)
    if request.sequence <= device.sequence:
        raise SealedError(
            409, "replayed", "This request is older than the last.", last_sequence=device.sequence
        )
    known = request.known
    if child and known and known.sequence > device.sequence and not device.restored:
        restoring.begin(session, child.devices)  # Someone put back a copy of the database's file.
    is_current = known is not None and known.revision == device.revision
    device.sequence = request.sequence

    stored: list[str] = []
    rejected: list[Rejection] = []
    if child and device.paired:
        device.last_contact_at = now()
        if request.unpair:
            pairing.unpair(session, child, device, by=(known and known.ended_by) or "child")
            notifications.request(session, child, device, urgent=False)
        else:
            device.training = request.training
            pairing.set_level(session, child, device, request.level)
            # A device that does not say what it knows tells the child on getting this reply.
            adults = known.adults if known else audience(child)["adults"]
            readers.note_known_adults(session, child, device, adults)
            stored, rejected = _store(session, child, device, request)
    if child and request.withdraw:
        deliveries.withdraw(session, child, device, request.withdraw)
    if child and known and known.settled and is_current and device.restored:
        restoring.finish(session, child, device)
    is_behind = known is not None and known.revision != device.revision
    return Receipt(
        **(audience(child) if child and device.paired else {}),
        paired=device.paired,
        ended_by=device.ended_by,
        stored=stored,
        rejected=rejected,
        withdrawn=request.withdraw,
        revision=device.revision,
        inventory=Inventory(**deliveries.inventory(session, device)) if is_behind else None,
    )


def _store(
    session: Session, child: Child, device: Device, request: Sync
) -> tuple[list[str], list[Rejection]]:
    entries: list[Report | UrgentAlert | Rejection] = [*request.reports, *request.alerts]
    allowed: dict[str, Report | UrgentAlert] = {}
    refused: dict[str, str] = {}
    for entry in entries:
        if isinstance(entry, Rejection):
            refused[entry.id] = entry.reason
        elif reason := levels.objection(device.level, entry):
            refused[entry.id] = reason
        else:
            allowed.setdefault(entry.id, entry)
    old = deliveries.already_sent(session, device, allowed) if allowed else set()
    new = [entry for entry in allowed.values() if entry.id not in old]
    reports = {key: _as_item(entry) for key, entry in allowed.items() if isinstance(entry, Report)}
    again = {key: reports.pop(key) for key in old & reports.keys()}
    if again and request.known and not space.is_full(session, child.family):
        deliveries.amend(session, child, device, again)
    alerts = {entry.id: entry.seen_at for entry in new if isinstance(entry, UrgentAlert)}

    # Decided first, so that the adults hear of a threat even if there is no room for it.
    is_urgent = bool(alerts) or any(report.urgent for report in reports.values())
    if is_urgent or any(report.origin == "by_child" for report in reports.values()):
        notifications.request(session, child, device, urgent=is_urgent)
    # With no room, each is turned away alone: refusing the request would block withdrawals too.
    if alerts and space.has_too_many(session, child, Alert):
        refused |= dict.fromkeys(alerts, space.FULL)
    else:
        deliveries.add_alerts(session, child, device, alerts)
    if reports and space.is_full(session, child.family):
        refused |= dict.fromkeys(reports, space.FULL)
    elif reports:
        deliveries.add_reports(session, child, device, reports)
    if request.counts and not space.has_too_many(session, child, DailyCount):
        deliveries.set_counts(session, child, device, {n.day: n.count for n in request.counts})
    rejected = [Rejection(id=key, reason=reason) for key, reason in refused.items()]
    return [key for key in allowed if key not in refused], rejected


def _as_item(report: Report) -> NewItem:
    assessment = report.assessment
    return NewItem(
        origin=report.shared,
        message=Message.from_json(report.message.model_dump(mode="json")),
        assessment=Assessment.from_json(assessment.model_dump()) if assessment else None,
        kind=report.kind,
        seen_at=report.seen_at,
        child_note=report.note,
    )
