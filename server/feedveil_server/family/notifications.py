"""Telling adults that something is waiting, and whether it is urgent. Never what, or for whom."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from feedveil_server import destinations
from feedveil_server.config import Config
from feedveil_server.storage.columns import now
from feedveil_server.storage.database import Database, upsert
from feedveil_server.storage.models import Adult, Child, Device, Notification

# Each is keyed by whether the news is urgent.
QUIET_PERIOD = {True: timedelta(seconds=45), False: timedelta(minutes=5)}
TITLE = {True: "Feedveil: urgent", False: "Feedveil: something new"}
SENTENCE = {
    True: "Something urgent is waiting for you. Please look now.",
    False: "Something is waiting for you. It is not marked urgent.",
}
SENT_AT_ONCE = 16
CLOCKS_MAY_DIFFER = timedelta(seconds=10)  # Between workers.


def request(session: Session, child: Child, device: Device, *, urgent: bool) -> None:
    """Mark notifications as due, in the same transaction as the news itself."""
    readers = [adult for adult in child.family.adults if adult.id <= device.newest_reader]
    ways = [(adult, False) for adult in readers if adult.notify_at]
    if child.family.is_host:
        ways += [(adult, True) for adult in readers[:1]]
    for adult, on_desktop in ways:
        row = {"adult_id": adult.id, "on_desktop": on_desktop, "urgent": urgent}
        insert = upsert(session, Notification).values(**row, due=True)
        session.execute(insert.on_conflict_do_update(index_elements=[*row], set_={"due": True}))


def send_due(database: Database, config: Config, *, urgent: bool) -> None:
    """By email or push."""

    def send(destination: str | None) -> bool:
        return destinations.send(destination or "", TITLE[urgent], SENTENCE[urgent], config)

    deliver_due(database, send, urgent=urgent, on_desktop=False)


def deliver_due(
    database: Database, send: Callable[[str | None], bool], *, urgent: bool, on_desktop: bool
) -> None:
    """At most one for each adult in a quiet period. One that fails is tried again after it."""
    of_this_kind = (Notification.urgent == urgent) & (Notification.on_desktop == on_desktop)
    tried_at, quiet = Notification.tried_at, QUIET_PERIOD[urgent]
    # A time further in the future means that the clock has been set back.
    rested = tried_at.is_(None) | ~tried_at.between(now() - quiet, now() + CLOCKS_MAY_DIFFER)
    ready = of_this_kind & (Notification.due | Notification.failed) & rested

    def deliver(adult_id: int, destination: str | None) -> None:
        theirs = update(Notification).filter_by(adult_id=adult_id)
        with database.writing() as session:
            # Only one worker wins this claim. It counts as failed until it is known to have gone.
            claim = theirs.where(ready).values(due=False, failed=True, tried_at=now())
            won = session.connection().execute(claim).rowcount
        if won and send(destination):
            with database.writing() as session:
                session.execute(theirs.where(of_this_kind).values(failed=False))

    with database.session() as session:
        due = session.execute(select(Adult.id, Adult.notify_at).join(Notification).where(ready))
        adults = due.all()
    with ThreadPoolExecutor(SENT_AT_ONCE) as pool:  # One slow mail server must not delay the rest.
        list(pool.map(lambda adult: deliver(*adult), adults))
