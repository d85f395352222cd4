"""Adults' accounts: invitations, passwords and signing in."""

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
DEFAULT_RETENTION_DAYS = 365
INVITATION_LIFETIME = timedelta(days=7)
THROTTLE_PERIOD = timedelta(minutes=15)
ATTEMPTS_PER_USERNAME = 10
ATTEMPTS_PER_IP_ADDRESS = 50

hasher = PasswordHasher()


class TooManyAttempts(Exception):
    pass


def invite(session: Session, family: Family | None = None, *, for_host: bool = False) -> str:
    """A token with which one adult can join `family`, or else start a new one."""
    token = secrets.token_urlsafe(24)
    session.add(
        Invitation(
            token_hash=_digest(token),
            family_id=family.id if family else None,
            for_host=for_host,
            expires_at=now() + INVITATION_LIFETIME,
        )
    )
    return token


def invite_host_if_missing(session: Session) -> str | None:
    if session.scalars(select(Family).filter_by(is_host=True).limit(1)).first():
        return None
    return invite(session, for_host=True)


def find_invitation(session: Session, token: str) -> Invitation | None:
    invitation = session.get(Invitation, _digest(token), with_for_update=True)
    return invitation if invitation and invitation.expires_at > now() else None


def join(
    session: Session,
    invitation: Invitation,
    *,
    name: str,
    username: str,
    password: str,
    timezone: str,
) -> Adult:
    if invitation.family_id:
        family = session.get_one(Family, invitation.family_id)
    else:
        family = Family(
            is_host=invitation.for_host, timezone=timezone, retention_days=DEFAULT_RETENTION_DAYS
        )
    # Each start before set-up printed a link of its own, and all of them end here.
    spent = Invitation.token_hash == invitation.token_hash
    session.execute(delete(Invitation).where(Invitation.for_host if invitation.for_host else spent))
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
    username_hash = _digest(_normalise(username))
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
    session.execute(delete(SignInAttempt).filter_by(username_hash=_digest(_normalise(username))))


def _normalise(username: str) -> str:
    return username.strip().casefold()


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
