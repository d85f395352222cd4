"""The dated history of what a child shares, and of what the adults did about it."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from feedveil_server.storage.models import Child, Event
from feedveil_server.vocabulary import EventKind


def add(session: Session, child_id: int, kind: EventKind, **facts: str | int) -> Event:
    event = Event(child_id=child_id, kind=kind, facts=facts)
    session.add(event)
    return event


def latest(session: Session, child: Child, limit: int, skip: int = 0) -> Sequence[Event]:
    theirs = select(Event).filter_by(child_id=child.id).order_by(Event.id.desc())
    return session.scalars(theirs.offset(skip).limit(limit)).all()
