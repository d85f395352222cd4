"""Plain words for what the database holds as codes, scores and times."""

from datetime import date, datetime, timedelta

from feedveil.contract import CATEGORY_NAMES, GRAVE, WORDING
from feedveil.message import Author
from feedveil_server.storage.columns import now
from feedveil_server.vocabulary import NO_CATEGORY

# The grave kinds come first in lists and charts.
CATEGORIES = {kind: CATEGORY_NAMES[kind] for kind in (*GRAVE, *CATEGORY_NAMES)}
CATEGORIES[NO_CATEGORY] = "Something else"
STATUSES = {"new": "Not reviewed", "confirmed": "Confirmed", "dismissed": "Dismissed"}
LEVELS = {
    "chosen": "Only posts that {child} chooses to send",
    "alerts": "Posts that {child} sends, daily counts, and urgent alerts without details",
    "flagged": "Every flagged post aimed at {child}, except personal ones, which wait for approval",
}


def sender_name(author: Author) -> str:
    return author.shown or (WORDING["unnamed_account"] if author.id else "Unknown sender")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def short_date(day: date) -> str:
    return f"{day.day} {day:%b}"


def full_date(day: date) -> str:
    return f"{short_date(day)} {day.year}"


def day_name(day: date, today: date) -> str:
    if nearby := {0: "Today", 1: "Yesterday"}.get((today - day).days):
        return nearby
    return f"{day:%a} {short_date(day) if day.year == today.year else full_date(day)}"


def ago(moment: datetime) -> str:
    elapsed = now() - moment
    for unit in ("day", "hour", "minute"):
        if (number := elapsed // timedelta(**{f"{unit}s": 1})) > 0:
            return f"{counted(number, unit)} ago"
    return "just now"
