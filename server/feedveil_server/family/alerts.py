"""Urgent alerts, which hold only a time: which are waiting, and who has talked about them."""

from collections.abc import Sequence

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from feedveil_server.family import history
from feedveil_server.storage.models import Alert, Child, Event

MOST_SHOWN = 100


def waiting(session: Session, child: Child) -> Sequence[Alert]:
    theirs = select(Alert).filter_by(child_id=child.id, handled=False, item_id=None)
    return session.scalars(theirs.order_by(Alert.id.desc()).limit(MOST_SHOWN)).all()


def mark_as_talked_about(session: Session, child: Child, newest_id: int, by: str) -> None:
    """Only up to the newest that the page showed: one that came since must still be seen."""
    if shown := [alert for alert in waiting(session, child) if alert.id <= newest_id]:
        event = history.add(session, child.id, "talked", by=by, alerts=len(shown))
        session.flush()
        for alert in shown:
            alert.handled, alert.event_id = True, event.id


def reopen(session: Session, event: Event, by: str) -> None:
    event.facts = {"undone_by": by, **event.facts}
    session.execute(update(Alert).filter_by(event_id=event.id).values(handled=False, event_id=None))
