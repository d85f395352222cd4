"""Server-wide secrets and switches."""

from collections.abc import Callable
from typing import Literal

from sqlalchemy import delete
from sqlalchemy.orm import Session

from feedveil_server.storage.database import upsert
from feedveil_server.storage.models import Setting

Switch = Literal["network_allowed", "scrub_due"]


def secret(session: Session, name: str, generate: Callable[[], str]) -> str:
    """The secret of this name, generated once even if several workers ask together."""
    if session.get(Setting, name) is None:
        _add_if_missing(session, name, generate())
    return session.get_one(Setting, name).value


def is_on(session: Session, switch: Switch) -> bool:
    return session.get(Setting, switch) is not None


def turn_on(session: Session, switch: Switch) -> None:
    _add_if_missing(session, switch, "on")


def turn_off(session: Session, switch: Switch) -> None:
    session.execute(delete(Setting).filter_by(name=switch))


def _add_if_missing(session: Session, name: str, value: str) -> None:
    session.execute(
        upsert(session, Setting).values(name=name, value=value).on_conflict_do_nothing()
    )
