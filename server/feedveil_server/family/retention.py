"""Deleting whatever has outlived its time, by a clock that is not trusted to be right."""

import json
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, delete, func, select
from sqlalchemy.orm import Session

from feedveil_server.family import accounts, items, pairing
from feedveil_server.storage.columns import from_milliseconds, now, to_milliseconds
from feedveil_server.storage.database import Database
from feedveil_server.storage.models import (
    Alert,
    Child,
    DailyCount,
    Device,
    Event,
    Family,
    Invitation,
    Item,
    PairingCode,
    Setting,
    SignInAttempt,
)
from feedveil_server.storage.scrubbing import request_scrub

# For this long, a device is told "expired" or "unpaired" instead of "unknown".
EXPIRED_CODE_KEPT = timedelta(days=1)
CHILDLESS_DEVICE_KEPT = timedelta(days=365)
# A longer gap between two looks at the clock may be a wrong clock, so it ages nothing.
LONGEST_BELIEVED_GAP = timedelta(days=7)

UNSEEN = (Item.status == "new") & (Item.urgent | (Item.origin == "by_child"))
ALWAYS_KEPT = (Item.status == "confirmed") | UNSEEN | Item.notes.any()


@dataclass(frozen=True)
class Clock:
    now: datetime
    gaps: list[tuple[datetime, datetime]]

    def ago(self, age: timedelta) -> datetime:
        """The latest moment that is sure to be this long ago."""
        moment = self.now - age
        for start, end in reversed(self.gaps):
            if end > moment:
                moment -= end - start
        return moment


def delete_expired(database: Database) -> None:
    with database.writing() as session:
        clock = _look_at_the_clock(session)
        long_ended = Device.ended_at < clock.ago(CHILDLESS_DEVICE_KEPT)
        for table, expired in (
            (Invitation, Invitation.expires_at < clock.ago(timedelta())),
            (PairingCode, PairingCode.expires_at < now() - EXPIRED_CODE_KEPT),
            (SignInAttempt, SignInAttempt.made_at < now() - accounts.THROTTLE_PERIOD),
            (Device, Device.child_id.is_(None) & long_ended),
        ):
            session.execute(delete(table).where(expired))
        child_ids = session.scalars(select(Child.id)).all()
    for child_id in child_ids:
        with database.writing() as session:
            child = items.lock_child(session, child_id)
            if child and child.family.retention_days:
                _delete_older(session, child, clock.ago(timedelta(child.family.retention_days)))


def count_older(session: Session, family: Family, days: int) -> int:
    """How many items a shorter retention would delete."""
    theirs = Item.child_id.in_([child.id for child in family.children])
    older = select(func.count(Item.id)).where(theirs, _expired(now() - timedelta(days)))
    return session.scalars(older).one()


def _expired(cutoff: datetime) -> ColumnElement[bool]:
    # Age runs from arrival, so that an old post which is shared today is not lost tonight.
    return (Item.received_at < cutoff) & ~ALWAYS_KEPT


def _delete_older(session: Session, child: Child, cutoff: datetime) -> None:
    items.erase(session, child, _expired(cutoff))
    for table, expired in (
        (Alert, (Alert.received_at < cutoff) & (Alert.handled | Alert.item_id.is_not(None))),
        (DailyCount, DailyCount.day < cutoff.date()),
        (Event, Event.at < cutoff),
    ):
        theirs = delete(table).filter_by(child_id=child.id)
        if session.connection().execute(theirs.where(expired)).rowcount:
            pairing.revise(child.devices)
            request_scrub(session)


def _look_at_the_clock(session: Session) -> Clock:
    """The setting holds the two ends of each gap, and then the time of the last look."""
    present = now()
    setting = session.get(Setting, "clock")
    stored = map(from_milliseconds, json.loads(setting.value)) if setting else [present]
    *ends, last = (min(moment, present) for moment in stored)
    pairs = [*zip(ends[::2], ends[1::2], strict=True), (last, present)]
    gaps = [(start, end) for start, end in pairs if end - start > LONGEST_BELIEVED_GAP]
    moments = [to_milliseconds(moment) for gap in [*gaps, [present]] for moment in gap]
    session.merge(Setting(name="clock", value=json.dumps(moments)))
    return Clock(present, gaps)
