"""CSV files that are safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import chain
from zoneinfo import ZoneInfo

from sqlalchemy import select
from sqlalchemy.orm import Session

from feedveil.text import spreadsheet_safe
from feedveil_server.storage.models import Child, Device, Family, Item

# Without it, Excel reads UTF-8 as a local code page and breaks every emoji.
BYTE_ORDER_MARK = "\ufeff"
CHUNK_CHARACTERS = 2**16
ITEM_COLUMNS = (
    "seen_at",
    "posted_at",
    "site",
    "handle",
    "text",
    "link",
    "category",
    "urgent",
    "aimed",
    "confirmed",
    "model_version",
    "note",
)


def csv_chunks(
    header: Sequence[str], rows: Iterable[Sequence[object]], zone: ZoneInfo
) -> Iterator[bytes]:
    buffer = io.StringIO()
    buffer.write(BYTE_ORDER_MARK)
    writer = csv.writer(buffer, quoting=csv.QUOTE_ALL)
    for row in chain([header], rows):
        writer.writerow([_cell(value, zone) for value in row])
        if buffer.tell() > CHUNK_CHARACTERS:
            yield buffer.getvalue().encode()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue().encode()


def items_csv(items: Iterable[Item], zone: ZoneInfo, *, with_notes: bool) -> Iterator[bytes]:
    rows = (
        (
            item.seen_at,
            item.posted_at,
            item.site,
            item.sender,
            item.text,
            item.link,
            item.category,
            item.urgent,
            item.aimed,
            item.status == "confirmed",
            item.model,
            item.all_notes if with_notes else None,
        )
        for item in items
    )
    return csv_chunks(ITEM_COLUMNS, rows, zone)


def training_csv(session: Session, family: Family) -> Iterator[bytes]:
    """Reviewed items as `make export DATA=` reads them, from devices that consent right now."""
    reviewed = (
        select(Item.text, Item.status, Item.category)
        .join(Device, Item.device_id == Device.id)
        .join(Child, Item.child_id == Child.id)
        .where(Child.family_id == family.id, Device.training)
        .where(Item.status.in_(["confirmed", "dismissed"]))
        .order_by(Item.id)
    )
    rows = (
        (text, "no" if status == "dismissed" else category or "yes")
        for text, status, category in session.execute(reviewed.execution_options(yield_per=500))
    )
    return csv_chunks(("text", "label"), rows, family.zone)


def _cell(value: object, zone: ZoneInfo) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case datetime():
            return value.astimezone(zone).isoformat(timespec="seconds")
        case _:
            return spreadsheet_safe(str(value))
