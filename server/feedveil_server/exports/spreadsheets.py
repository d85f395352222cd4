"""CSV files that are safe to open in a spreadsheet."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import chain
from zoneinfo import ZoneInfo

from sqlalchemy import select
from sqlalchemy.orm import Session

from feedveil.evidence.spreadsheet import BYTE_ORDER_MARK
from feedveil.message import Assessment, Message
from feedveil.text import spreadsheet_safe
from feedveil_server.storage.models import Child, Device, Family, Item

CHUNK_CHARACTERS = 2**16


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


def training_csv(session: Session, family: Family) -> Iterator[bytes]:
    """Reviewed items as `make export DATA=` reads them, from devices that consent right now."""
    reviewed = (
        select(Item.message, Item.status, Item.category)
        .join(Device, Item.device_id == Device.id)
        .join(Child, Item.child_id == Child.id)
        .where(Child.family_id == family.id, Device.training)
        .where(Item.status.in_(["confirmed", "dismissed"]))
        .order_by(Item.id)
    )
    rows = (
        (message.text, "no" if status == "dismissed" else category or "yes")
        for message, status, category in session.execute(reviewed)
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
        case Message() | Assessment():
            return _cell(value.to_json(), zone)
        case dict():
            return json.dumps(value, ensure_ascii=False)
        case _:
            return spreadsheet_safe(str(value))
