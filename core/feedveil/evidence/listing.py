"""Each message in full, in its conversation: the view of listing.mustache."""

import re
from collections import Counter
from datetime import tzinfo

from feedveil.contract import CATEGORY_LABELS
from feedveil.evidence.arrangement import Arrangement, Row
from feedveil.evidence.phrases import (
    LIMITS,
    View,
    amount,
    kind_of,
    sender_of,
    shortened,
    time_name,
    web_link,
)
from feedveil.message import Time

_PICTURE = re.compile(LIMITS["picture"])
_PLACES = LIMITS["page_one"]["places"]


def listing_view(arrangement: Arrangement, zone: tzinfo | None) -> View:
    pictures: dict[str, int] = {}
    incidents = [_entry(row, zone, pictures) for row in arrangement.incidents]
    conversations = [
        {**_heading(rows), "entries": [_entry(row, zone, pictures) for row in rows]}
        for rows in arrangement.conversations
    ]
    places: Counter[tuple[str, str | None]] = Counter()
    for heading, rows in zip(conversations, arrangement.conversations, strict=True):
        places[heading["site"], heading["title"]] += sum(row.exhibit.counted for row in rows)
    return {
        "conversations": conversations,
        "context": amount(sum(not r.number for rows in arrangement.conversations for r in rows)),
        "places": [
            {"site": site, "title": title, "messages": amount(count), "first": not index}
            for index, ((site, title), count) in enumerate((+places).most_common(_PLACES))
        ],
        "more_places": amount(max(0, len(+places) - _PLACES)),
        "incidents": incidents,
        "incident_count": amount(len(incidents)),
        "urgent_incidents": amount(sum(row.exhibit.urgent for row in arrangement.incidents)),
    }


def _heading(rows: list[Row]) -> View:
    """A chat can be renamed, so its latest title and address are given."""
    latest_first = [row.exhibit.message.conversation for row in reversed(rows)]
    title = next((each.title for each in latest_first if each.title), None)
    return {
        "site": shortened(rows[0].exhibit.message.site),
        "title": shortened(title) if title else None,
        "address": next(filter(None, (web_link(each.address) for each in latest_first)), None),
    }


def _entry(row: Row, zone: tzinfo | None, pictures: dict[str, int]) -> View:
    exhibit, message = row.exhibit, row.exhibit.message
    shown = message.author.name
    return {
        **sender_of(row),
        "number": row.number,
        "shown_as": shortened(shown) if shown and row.is_renamed else None,
        "is_stated": message.author.stated,
        "is_by_name": row.is_matched_by_name,
        "site": shortened(message.site),
        "text": message.text,
        "time": time_name(message.time, zone) if message.time else None,
        "time_in_words": exhibit.time_in_words and shortened(exhibit.time_in_words),
        "is_time_stated": bool(message.time and message.time.stated),
        "seen": time_name(Time(exhibit.seen_at), zone) if exhibit.seen_at else None,
        "link": web_link(exhibit.link or message.id),
        "is_aimed": message.aimed,
        "is_imported": message.origin == "import",
        "is_from_picture": message.origin == "picture",
        "is_typed": message.origin == "typed",
        "kind": kind_of(row),
        "flagged_as": CATEGORY_LABELS.get(exhibit.flagged_as or ""),
        "is_corrected": exhibit.category != exhibit.flagged_as,
        "model": exhibit.assessment.model if exhibit.assessment else None,
        "is_urgent": exhibit.urgent,
        "is_confirmed": exhibit.confirmed,
        "note": exhibit.note,
        "account_by": exhibit.account_by,
        "picture": _picture(exhibit.picture, pictures),
    }


def _picture(address: str | None, printed: dict[str, int]) -> View | None:
    """One screenshot holds several messages, and is printed with the first."""
    if not address:
        return None
    if address in printed:
        return {"figure": printed[address], "source": None}
    if not _PICTURE.fullmatch(address):
        raise ValueError("A report's picture must be a PNG, JPEG or WebP data: URL.")
    printed[address] = len(printed) + 1
    return {"figure": len(printed), "source": address}
