"""The columns of an item that queries use, worked out from its message and its assessment."""

import hashlib
import json
from collections.abc import Iterable
from datetime import datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from feedveil.contract import GRAVE
from feedveil.evidence.phrases import web_link
from feedveil.message import Assessment, Message

CHARACTERS_PER_ITEM = 1000  # Stands for an item's other fields and its index entries.


def columns(
    message: Message,
    assessment: Assessment | None,
    kind: str | None,
    seen_at: datetime,
    zone: ZoneInfo,
    notes: Iterable[str | None],
) -> dict[str, Any]:
    happened_at = _happened_at(message, seen_at, zone)
    author, conversation = message.author, message.conversation
    words = [author.name, author.handle, message.site, conversation.title, *notes, message.text]
    rest = [message.text, message.id, conversation.id, conversation.address]
    search_text = "\n".join(filter(None, words)).casefold()  # SQLite folds only ASCII.
    return {
        "category": kind or (assessment and assessment.category),
        "urgent": is_urgent(assessment, kind),
        "aimed": message.aimed,
        "happened_at": happened_at,
        "day": happened_at.astimezone(zone).date(),
        "site": message.site,
        "sender_key": author.key or "",
        "search_text": search_text,
        "size": CHARACTERS_PER_ITEM + sum(map(len, filter(None, [search_text, *rest]))),
    }


def is_urgent(assessment: Assessment | None, kind: str | None) -> bool:
    """Where a person has corrected the category, their word decides."""
    if assessment and kind in (None, assessment.category):
        return assessment.urgent
    return kind in GRAVE


def fingerprint(child_id: int, message: Message, seen_at: datetime) -> str:
    """The same for two sightings of one message, and different for a repeat of its words."""
    if link := web_link(message.id):
        identity = [link]
    elif message.id:
        identity = [message.conversation.id or "", message.id]
    else:
        moment = message.time.at if message.time else seen_at
        identity = [
            message.conversation.id or "",
            message.author.key or "",
            str(moment.timestamp()),
        ]
    parts = json.dumps([child_id, message.site, identity, message.text])
    return hashlib.sha256(parts.encode()).hexdigest()[:32]


def _happened_at(message: Message, seen_at: datetime, zone: ZoneInfo) -> datetime:
    """Its place in the log: when it was sent, if that is known and can be true."""
    if message.time is None:
        return seen_at
    if message.time.has_clock:
        return min(message.time.at, seen_at)
    return min(datetime.combine(message.time.at.date(), time(12), zone), seen_at)
