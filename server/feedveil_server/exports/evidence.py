"""The evidence report. The extension fills the same template; its ReportView describes the view."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from importlib.resources import files
from typing import Any
from zoneinfo import ZoneInfo

import pystache

from feedveil_server import wording
from feedveil_server.exports.summary import summary_view
from feedveil_server.family.patterns import as_messages, happened_at
from feedveil_server.storage.columns import now
from feedveil_server.storage.models import Item

TEMPLATE = files("feedveil") / "contract" / "report.html.mustache"
MOST_ITEMS = 1000

View = dict[str, Any]


def report_html(view: View) -> str:
    return pystache.Renderer(missing_tags="strict").render(TEMPLATE.read_text("utf-8"), view)


def report_view(
    chosen: Iterable[Item], zone: ZoneInfo, *, prepared_by: str, introduction: str, with_notes: bool
) -> View:
    items = sorted(chosen, key=happened_at)
    by_day = Counter(_day(item, zone) for item in items)
    by_sender = defaultdict(list)
    for item in items:
        by_sender[item.sender, item.site].append(item)
    senders = [
        {"author": sender or None, "site": site, **_span(theirs, zone)}
        for (sender, site), theirs in by_sender.items()
    ]
    counted = (item for item in items if item.aimed and item.status != "dismissed")
    return {
        **_span(items, zone),
        "patterns": summary_view(as_messages(counted, zone)),
        "prepared_at": _moment(now(), zone),
        "prepared_by": prepared_by or None,
        "time_zone": zone.key,
        "introduction": introduction or None,
        "urgent_count": sum(item.urgent for item in items),
        "confirmed_count": sum(item.status == "confirmed" for item in items),
        "senders": sorted(senders, key=lambda sender: -sender["post_count"]),
        "days": [{"day": day, "post_count": count} for day, count in by_day.items()],
        "busiest_day_count": max(by_day.values()),
        "posts": [_post(item, number, zone, with_notes) for number, item in enumerate(items, 1)],
    }


def _post(item: Item, number: int, zone: ZoneInfo, with_notes: bool) -> View:
    category, posted_at = item.category, item.posted_at
    if item.origin == "by_adult":
        # The template would credit the model with the category, and the site with the time.
        category, posted_at = None, item.seen_at
    return {
        "number": number,
        "text": item.text,
        "author": item.sender or None,
        "display_name": None,
        "site": item.site,
        "link": item.link,
        "posted_at": posted_at and _moment(posted_at, zone),
        "seen_at": _moment(item.seen_at, zone),
        "category": category and wording.CATEGORIES[category],
        "model_version": item.model,
        "urgent": item.urgent,
        "aimed": item.aimed,
        "confirmed": item.status == "confirmed",
        "note": (with_notes and item.all_notes) or None,
    }


def _span(items: Sequence[Item], zone: ZoneInfo) -> View:
    days = [_day(item, zone) for item in items]
    return {
        "post_count": len(items),
        "day_count": len(set(days)),
        "first_day": days[0],
        "last_day": days[-1],
    }


def _day(item: Item, zone: ZoneInfo) -> str:
    return wording.full_date(happened_at(item).astimezone(zone))


def _moment(moment: datetime, zone: ZoneInfo) -> str:
    return wording.full_moment(moment.astimezone(zone))
