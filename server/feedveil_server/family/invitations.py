"""The single-use links with which adults make their accounts."""

import secrets
from datetime import timedelta

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from feedveil_server.family.accounts import add_adult, digest
from feedveil_server.storage.columns import now
from feedveil_server.storage.models import Adult, Family, Invitation

LIFETIME = timedelta(days=7)
DEFAULT_RETENTION_DAYS = 365


def invite(session: Session, family: Family | None = None, *, for_host: bool = False) -> str:
    """A token with which one adult can join `family`, or else start a new one."""
    token = secrets.token_urlsafe(24)
    session.add(
        Invitation(
            token_hash=digest(token),
            family_id=family.id if family else None,
            for_host=for_host,
            expires_at=now() + LIFETIME,
        )
    )
    return token


def invite_host_if_missing(session: Session) -> str | None:
    if session.scalars(select(Family).filter_by(is_host=True).limit(1)).first():
        return None
    return invite(session, for_host=True)


def find(session: Session, token: str) -> Invitation | None:
    invitation = session.get(Invitation, digest(token), with_for_update=True)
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
    return add_adult(session, family, name, username, password)
