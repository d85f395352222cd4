"""Telling adults, by email or push, that something is waiting. Never what, or for whom."""

import logging
import re
from datetime import timedelta
from typing import TYPE_CHECKING
from urllib.parse import quote

from sqlalchemy import bindparam, select, update
from sqlalchemy.orm import Session

from feedveil_server.config import Config
from feedveil_server.storage.columns import now
from feedveil_server.storage.database import Database
from feedveil_server.storage.models import Adult, Family

if TYPE_CHECKING:
    from apprise import Apprise

QUIET_PERIOD = timedelta(minutes=5)
EMAIL_ADDRESS = re.compile(r"[\w.+-]+@[\w-]+(\.[\w-]+)+", re.ASCII)
# Other Apprise URLs can name any host or local file, which only the server's owner may do.
PUBLIC_PUSH_SERVICE = re.compile(r"ntfy://[\w-]+|pover://\w+@\w+", re.ASCII)
MARK_AS_DUE = (
    update(Adult)
    .filter_by(family_id=bindparam("family"))
    .where(Adult.notify_at.is_not(None), ~Adult.notification_due)
    .values(notification_due=True)
)

# Apprise logs URLs, and they hold passwords.
logging.getLogger("apprise").propagate = False


def problem_with(destination: str, family: Family, config: Config) -> str | None:
    """Why this family cannot have notifications sent there, in words for them."""
    if EMAIL_ADDRESS.fullmatch(destination):
        if not config.mail_url:
            return "This server has no email account of its own. Use one of the forms below."
    elif not family.is_host and not PUBLIC_PUSH_SERVICE.fullmatch(destination):
        return "Use one of the forms below."
    return None if _sender(destination, config) else "That is not an address that we can send to."


def without_secrets(destination: str) -> str:
    return destination if EMAIL_ADDRESS.fullmatch(destination) else destination.split(":")[0]


def request(session: Session, family_id: int) -> None:
    """Mark a notification as due, in the same transaction as the news itself."""
    session.connection().execute(MARK_AS_DUE, {"family": family_id})


def send_due(database: Database, config: Config) -> None:
    """Send each adult at most one notification per quiet period, and retry those that failed."""
    tried_at = Adult.notification_tried_at
    # A time in the future means that the clock has been set back.
    rested = tried_at.is_(None) | ~tried_at.between(now() - QUIET_PERIOD, now() + QUIET_PERIOD)
    ready = (Adult.notification_due | Adult.notification_failed) & rested
    with database.session() as session:
        adult_ids = session.scalars(select(Adult.id).where(ready)).all()
    for adult_id in adult_ids:
        this_adult = update(Adult).filter_by(id=adult_id)
        with database.writing() as session:
            # Only one worker wins this claim. It counts as failed until it is known to have gone.
            claim = this_adult.where(ready).values(
                notification_due=False, notification_failed=True, notification_tried_at=now()
            )
            destination = session.scalar(claim.returning(Adult.notify_at))
        if destination and send(destination, "Something is waiting for you in Feedveil.", config):
            with database.writing() as session:
                session.execute(this_adult.values(notification_failed=False))


def send(destination: str, sentence: str, config: Config) -> bool:
    body = f"{sentence} Your dashboard is at {config.dashboard_url}"
    return bool(_sender(destination, config).notify(title="Feedveil", body=body))


def _sender(destination: str, config: Config) -> "Apprise":
    from apprise import Apprise, AppriseAsset  # Slow to import, and most families never use it.

    if EMAIL_ADDRESS.fullmatch(destination) and config.mail_url:
        separator = "&" if "?" in config.mail_url else "?"
        destination = f"{config.mail_url}{separator}to={quote(destination)}"
    return Apprise(destination, asset=AppriseAsset(app_id="Feedveil"))
