"""Adults' accounts: passwords and signing in."""

import hashlib
import secrets
from contextlib import suppress
from datetime import timedelta

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError
from sqlalchemy import ColumnElement, delete, func, select
from sqlalchemy.orm import Session

from feedveil_server.storage.columns import now
from feedveil_server.storage.models import (
    Adult,
    Child,
    Family,
    Invitation,
    PairingCode,
    SignInAttempt,
)

SHORTEST_PASSWORD = 10
LONGEST_PASSWORD = 200
THROTTLE_PERIOD = timedelta(minutes=15)
ATTEMPTS_PER_USERNAME = 10
ATTEMPTS_PER_IP_ADDRESS = 50

hasher = PasswordHasher()


class TooManyAttempts(Exception):
    pass


def add_adult(session: Session, family: Family, name: str, username: str, password: str) -> Adult:
    adult = Adult(family=family, name=name, username=_normalise(username))
    set_password(session, adult, password)
    session.add(adult)
    return adult


def find_adult(session: Session, username: str) -> Adult | None:
    return session.scalar(select(Adult).filter_by(username=_normalise(username)))


def usernames(session: Session) -> list[str]:
    return list(session.scalars(select(Adult.username).order_by(Adult.id)))


def cancel_links(session: Session, family_id: int) -> None:
    """Someone who has lost their access may have kept an invitation or a pairing code."""
    session.execute(delete(Invitation).filter_by(family_id=family_id))
    children = select(Child.id).filter_by(family_id=family_id)
    unused = delete(PairingCode).filter_by(used_by=None)
    session.execute(unused.where(PairingCode.child_id.in_(children)))


def change_password(session: Session, adult: Adult, password: str) -> None:
    set_password(session, adult, password)
    cancel_links(session, adult.family_id)


def set_password(session: Session, adult: Adult, password: str) -> None:
    adult.password_hash = hasher.hash(password)
    sign_out_everywhere(adult)
    _forget_attempts(session, adult.username)


def sign_out_everywhere(adult: Adult) -> None:
    adult.session_token = secrets.token_urlsafe(32)


def authenticate(session: Session, username: str, password: str, ip_address: str) -> Adult | None:
    """The adult with this password, if any. Commits, so that a wrong guess always counts."""
    username_hash = digest(_normalise(username))
    if (
        _attempts(session, SignInAttempt.username_hash == username_hash) >= ATTEMPTS_PER_USERNAME
        or _attempts(session, SignInAttempt.ip_address == ip_address) >= ATTEMPTS_PER_IP_ADDRESS
    ):
        raise TooManyAttempts
    session.add(SignInAttempt(username_hash=username_hash, ip_address=ip_address))
    adult = find_adult(session, username)
    session.commit()
    if adult is None:
        hasher.hash(password)  # Takes as long as a wrong password, so timing reveals no names.
        return None
    with suppress(VerifyMismatchError):
        hasher.verify(adult.password_hash, password)
        _forget_attempts(session, username)
        return adult
    return None


def _attempts(session: Session, whose: ColumnElement[bool]) -> int:
    recent = SignInAttempt.made_at > now() - THROTTLE_PERIOD
    return session.scalars(select(func.count()).where(whose, recent)).one()


def _forget_attempts(session: Session, username: str) -> None:
    session.execute(delete(SignInAttempt).filter_by(username_hash=digest(_normalise(username))))


def _normalise(username: str) -> str:
    return username.strip().casefold()


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
