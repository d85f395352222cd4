"""A made-up family for `feedveil serve --demo`. Its posts are model-written."""

import random
import secrets
from collections import Counter
from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session
from tzlocal import get_localzone_name

from feedveil.contract import GRAVE
from feedveil.message import Assessment, Author, Message, Time
from feedveil_server.family import accounts, invitations, items, pairing
from feedveil_server.storage.columns import now
from feedveil_server.storage.models import Alert, Child, DailyCount, Family, Item, Note
from feedveil_server.vocabulary import Category

SENDERS = [
    (Author(handle="sample_account_1", name="Sample One"), "Instagram"),
    (Author(handle="sample_account_2"), "Instagram"),
    (Author(id="1", name="Sample Player"), "Discord"),
    (Author(), "TikTok"),
]
POSTS: list[tuple[Category, str]] = [
    ("insult", "you're so embarrassing, everyone laughs at you"),
    ("insult", "imagine being this much of a loser 💀"),
    ("insult", "delete this, you look like a clown"),
    ("exclusion", "we made a new chat without you. take the hint"),
    ("exclusion", "nobody wants you there on saturday"),
]
THREAT = "wait until after school tomorrow. you'll be sorry you showed up"


def add_sample_family(session: Session) -> None:
    family = Family(
        is_host=True,
        timezone=get_localzone_name() or "UTC",
        retention_days=invitations.DEFAULT_RETENTION_DAYS,
    )
    accounts.add_adult(session, family, "Sample parent", "sample", secrets.token_urlsafe())
    sharing, private = (Child(family=family, name=f"{name} (sample)") for name in ("Sam", "Robin"))
    session.add_all([sharing, private])
    session.flush()
    _share_every_post(session, sharing)
    _share_only_alerts(session, private)


def _share_every_post(session: Session, child: Child) -> None:
    device = pairing.add_device(session, child, "Chrome on a laptop", "flagged", training=True)
    chance = random.Random(5)

    def post(kind: Category, text: str, sender: tuple[Author, str], hours: float) -> items.NewItem:
        (author, site), at = sender, now() - timedelta(hours=hours)
        return items.NewItem(
            origin="automatically",
            message=Message(text, site, author, id=secrets.token_hex(), time=Time(at), aimed=True),
            assessment=Assessment(0.9, {kind: 0.9}, kind, kind in GRAVE, False, None, "sample"),
            seen_at=at,
        )

    posts = [
        post(
            *chance.choice(POSTS),
            chance.choices(SENDERS, weights=[6, 3, 2, 1])[0],
            hours=chance.triangular(3, 28 * 24, 48),
        )
        for _ in range(42)
    ]
    items.add(session, child, [*posts, post("threat", THREAT, SENDERS[0], hours=2)], device)
    oldest = session.scalars(select(Item).order_by(Item.seen_at).limit(12)).all()
    for item in oldest:
        item.status, item.reviewed_by = "confirmed", "Sample parent"
    session.add(Note(item_id=oldest[-1].id, author="Sample parent", text="Told the form tutor."))
    items.reindex(child, oldest)


def _share_only_alerts(session: Session, child: Child) -> None:
    device = pairing.add_device(session, child, "Firefox on a desktop", "alerts", training=False)
    device.last_contact_at = then = now() - timedelta(days=3)
    theirs = {"child_id": child.id, "device_id": device.id}
    session.add(Alert(**theirs, report_id="sample", seen_at=then, received_at=then))
    for days_before, total in Counter([0, 0, 0, 1, 4, 4, 9, 15]).items():
        session.add(DailyCount(**theirs, day=then.date() - timedelta(days_before), total=total))
