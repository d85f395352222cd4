"""The report: one page of HTML that needs no other file, and prints well."""

from collections.abc import Iterable
from datetime import UTC, datetime, tzinfo

import pystache

from feedveil.contract import read_text
from feedveil.evidence.arrangement import arrange
from feedveil.evidence.exhibit import Exhibit, Preface
from feedveil.evidence.listing import listing_view
from feedveil.evidence.phrases import time_name
from feedveil.evidence.summary import summary_view
from feedveil.message import Time
from feedveil.text import well_formed

PARTS = ("style", "summary", "details", "listing")


class _Renderer(pystache.Renderer):
    def str_coerce(self, value: object) -> str:
        """As mustache.js does. By itself pystache prints "None"."""
        return "" if value is None else str(value)


def report_html(
    exhibits: Iterable[Exhibit],
    preface: Preface,
    zone: tzinfo | None = None,
    now: datetime | None = None,
) -> str:
    """Give the exhibits oldest first. The zone is this computer's by default."""
    arrangement = arrange(exhibits, zone)
    view = {
        "about": preface.about.strip(),
        "prepared_by": preface.prepared_by.strip(),
        "introduction": preface.introduction.strip(),
        "prepared_at": time_name(Time(now or datetime.now(UTC)), zone),
        "time_zone": getattr(zone, "key", None),
        **summary_view(arrangement, zone),
        **listing_view(arrangement, zone),
    }
    partials = {part: read_text(f"report/{part}.mustache") for part in PARTS}
    renderer = _Renderer(missing_tags="strict", partials=partials)
    return well_formed(renderer.render(read_text("report/page.mustache"), view))
