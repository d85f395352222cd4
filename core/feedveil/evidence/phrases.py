"""Dates, counts and names as the templates take them."""

import re
from datetime import date, datetime, tzinfo
from typing import Any

from feedveil.contract import CATEGORY_LABELS, WORDING, read_json
from feedveil.evidence.arrangement import Row
from feedveil.message import Time, plain_name
from feedveil.patterns.occurrence import local_time

View = dict[str, Any]

LIMITS = read_json("report/limits.json")
_LINK = re.compile(LIMITS["link"])


def amount(number: int) -> View | None:
    """None for zero, so that a template can leave the sentence out."""
    return {"n": f"{number:,}", "many": number > 1} if number else None


def day_name(day: date) -> str:
    month = WORDING["months"][day.month - 1]
    return WORDING["times"]["day"].format(day=day.day, month=month, year=day.year)


def time_name(time: Time, zone: tzinfo | None) -> str:
    local = local_time(time, zone)
    return WORDING["times"][time.precision].format(
        day=local.day,
        month=WORDING["months"][local.month - 1],
        year=local.year,
        hour=f"{local.hour:02}",
        minute=f"{local.minute:02}",
        zone=WORDING["zone"].format(offset=offset_of(local).replace("+00:00", "")),
    )


def offset_of(local: datetime) -> str:
    return local.isoformat(timespec="minutes")[16:22]


def shortened(text: str, longest: int = LIMITS["name_characters"]) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def web_link(address: str | None) -> str | None:
    """It becomes an href, so no other scheme passes."""
    return address if address and _LINK.fullmatch(address) else None


def kind_of(row: Row) -> str | None:
    return CATEGORY_LABELS.get(row.exhibit.category or "")


def sender_of(row: Row) -> View:
    author = row.exhibit.message.author
    name = row.account.name if row.account else author.shown
    shown, handle = (row.account or author).shown, (row.account or author).handle
    adds_to_name = shown and handle and plain_name(handle) != plain_name(shown)
    return {
        "sender": shortened(name) if name else None,
        "handle": shortened(handle) if handle and adds_to_name else None,
    }
