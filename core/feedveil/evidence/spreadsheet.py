"""The report's exhibits as a CSV file that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable
from datetime import UTC, tzinfo
from itertools import chain

from feedveil.contract import read_json
from feedveil.evidence.arrangement import Row, arrange
from feedveil.evidence.exhibit import Exhibit
from feedveil.evidence.phrases import web_link
from feedveil.message import Time
from feedveil.patterns.occurrence import local_time
from feedveil.text import well_formed, without_formulas

COLUMNS: list[str] = read_json("spreadsheet.json")["columns"]
# Without it, Excel reads UTF-8 as a local code page and breaks every emoji.
BYTE_ORDER_MARK = "\ufeff"

Cell = str | int | bool | None


def report_csv(exhibits: Iterable[Exhibit], zone: tzinfo | None = None) -> str:
    """With the report's order and numbers. Write it as UTF-8, with its line ends as they are."""
    arrangement = arrange(exhibits, zone)
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(COLUMNS)
    for row in chain(*arrangement.conversations, arrangement.incidents):
        cells = _cells(row, zone)
        writer.writerow([_written(cells[column]) for column in COLUMNS])
    return well_formed(BYTE_ORDER_MARK + text.getvalue())


def _cells(row: Row, zone: tzinfo | None) -> dict[str, Cell]:
    exhibit, message = row.exhibit, row.exhibit.message
    author, time = message.author, message.time
    seen = exhibit.seen_at and exhibit.seen_at.astimezone(UTC).isoformat(timespec="milliseconds")
    stated = {
        "sender": author.stated,
        "time": time and time.stated,
        "category": exhibit.category and exhibit.category != exhibit.flagged_as,
    }
    return {
        "seen_at": seen.replace("+00:00", "Z") if seen else None,
        "posted_at": _posted(time, zone) if time else exhibit.time_in_words,
        "site": message.site,
        "handle": author.handle,
        "display_name": author.name,
        "text": message.text,
        "link": web_link(exhibit.link or message.id),
        "category": exhibit.category,
        "urgent": exhibit.urgent,
        "aimed": message.aimed,
        "confirmed": exhibit.confirmed,
        "model_version": exhibit.assessment.model if exhibit.assessment else None,
        "note": exhibit.note,
        "number": row.number,
        "counted": exhibit.counted,
        "sender": row.account.name if row.account else author.shown,
        "sender_id": author.id,
        "conversation": message.conversation.title,
        "conversation_link": message.conversation.address,
        "posted_precision": time.precision if time else None,
        "origin": message.origin,
        "account_by": exhibit.account_by,
        "users_word": " ".join(fact for fact, is_stated in stated.items() if is_stated),
    }


def _posted(time: Time, zone: tzinfo | None) -> str:
    written = local_time(time, zone).isoformat(timespec="seconds")
    return written if time.has_clock else written[:10]


def _written(cell: Cell) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return "" if cell is None else without_formulas(str(cell))
