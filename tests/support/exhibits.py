"""Exhibits in the JSON that TypeScript takes, from a short spelling, and read back for Python."""

import html
import re
from datetime import UTC, datetime

from feedveil.contract import CATEGORIES
from feedveil.evidence import Exhibit, Preface
from feedveil.message import Assessment, Message

NOW = datetime(2027, 1, 2, 12, tzinfo=UTC)
PICTURE = (
    "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAW"
    "jR9awAAAABJRU5ErkJggg=="
)


def message(text="loser", *, name="Kai", at=None, precision="minute", chat=None, **more):
    """`more` takes the message's own fields, and account, handle, stated and time_stated."""
    author = {"id": more.pop("account", None), "handle": more.pop("handle", None), "name": name}
    time = {"at": at, "precision": precision, "stated": more.pop("time_stated", False)}
    return {
        "text": text,
        "site": "WhatsApp",
        "author": {**author, "stated": more.pop("stated", False)},
        "conversation": {"id": chat, "title": chat, "address": more.pop("address", None)},
        "id": None,
        "time": time if at else None,
        "aimed": True,
        "origin": "page",
        **more,
    }


def assessment(category="insult", urgent=None):
    urgent = category in ("threat", "self_harm", "blackmail") if urgent is None else urgent
    scores = dict.fromkeys(CATEGORIES, 0.012345678901234567)
    facts = {"score": 0.9, "scores": scores, "sensitive": False, "unchecked": None, "model": "7"}
    return {**facts, "category": category, "urgent": urgent}


def exhibit(text="loser", category="insult", urgent=None, **more):
    own = ("link", "kind", "confirmed", "note", "context", "accountBy", "picture", "timeInWords")
    facts = {key: more.pop(key) for key in (*own, "seenAt") if key in more}
    return {
        "message": message(text, **more),
        "assessment": category and assessment(category, urgent),
        "seenAt": int(NOW.timestamp() * 1000),
        **facts,
    }


def in_python(given):
    fields = {re.sub("[A-Z]", lambda m: f"_{m[0].lower()}", k): v for k, v in given.items()}
    if "message" not in fields:
        return Preface(**fields)
    fields["message"] = Message.from_json(fields["message"])
    fields["assessment"] = fields["assessment"] and Assessment.from_json(fields["assessment"])
    fields["seen_at"] = fields["seen_at"] and datetime.fromtimestamp(fields["seen_at"] / 1000, UTC)
    return Exhibit(**fields)


def words(page):
    """What a report says, without its markup."""
    body = re.sub(r"</?(bdi|b|q|a|span|small)\b[^>]*>", "", page.partition("<body>")[2])
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", body)).split())
