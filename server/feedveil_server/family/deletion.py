"""Deleting a child's or a family's record, and whatever has outlived its time."""

from datetime import timedelta

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from feedveil_server.family import accounts, items, pairing
from feedveil_server.storage.columns import now
from feedveil_server.storage.database import Database
from feedveil_server.storage.models import (
    Adult,
    Alert,
    Child,
    DailyCount,
    DeletedReport,
    Device,
    Family,
    Invitation,
    Item,
    PairingCode,
    SignInAttempt,
)
from feedveil_server.storage.scrubbing import request_scrub

# For this long, a device is told "expired" or "unpaired" instead of "unknown".
EXPIRED_CODE_KEPT = timedelta(days=1)
CHILDLESS_DEVICE_KEPT = timedelta(days=365)


def delete_child(session: Session, child: Child) -> None:
    for device in child.devices:
        pairing.unpair(device, by="adult")
        device.name = ""
        session.execute(delete(DeletedReport).filter_by(device_id=device.id))
    session.execute(delete(Child).filter_by(id=child.id))
    request_scrub(session)


def delete_adult(session: Session, adult: Adult) -> None:
    accounts.cancel_links(session, adult.family_id)
    session.execute(delete(Adult).filter_by(id=adult.id))
    request_scrub(session)


def delete_family(session: Session, family: Family) -> None:
    for child in family.children:
        items.lock_child(session, child.id)
        delete_child(session, child)
    session.execute(delete(Family).filter_by(id=family.id))
    request_scrub(session)


def delete_expired(database: Database) -> None:
    with database.writing() as session:
        for table, expired in (
            (Invitation, Invitation.expires_at < now()),
            (PairingCode, PairingCode.expires_at < now() - EXPIRED_CODE_KEPT),
            (SignInAttempt, SignInAttempt.made_at < now() - accounts.THROTTLE_PERIOD),
            (Device, Device.child_id.is_(None) & (Device.ended_at < now() - CHILDLESS_DEVICE_KEPT)),
        ):
            session.execute(delete(table).where(expired))
        child_ids = session.scalars(select(Child.id)).all()
    for child_id in child_ids:
        with database.writing() as session:
            if child := items.lock_child(session, child_id):
                _apply_retention(session, child)


def _apply_retention(session: Session, child: Child) -> None:
    if child.family.retention_days is None:
        return
    cutoff = now() - timedelta(days=child.family.retention_days)
    # Age runs from arrival, so an old post that is shared today is not lost tonight. Nothing is
    # seen after it arrives, so the test on seen_at changes nothing but lets an index help.
    old = (Item.seen_at < cutoff) & (Item.received_at < cutoff)
    items.erase(session, child, (Item.child_id == child.id) & old & (Item.status != "confirmed"))
    for table, expired in (
        (Alert, Alert.received_at < cutoff),
        (DailyCount, DailyCount.day < cutoff.date()),
    ):
        theirs = delete(table).filter_by(child_id=child.id)
        if session.connection().execute(theirs.where(expired)).rowcount:
            request_scrub(session)
