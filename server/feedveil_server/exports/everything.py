"""All that the server holds about a family, less its secrets, as a zip of CSV files."""

from collections.abc import Iterable, Sequence
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from feedveil_server.exports.spreadsheets import csv_chunks
from feedveil_server.storage.models import (
    Adult,
    Alert,
    Base,
    Child,
    DailyCount,
    Device,
    Event,
    Family,
    Item,
    Note,
)

LEFT_OUT = {"password_hash", "session_token", "notify_at", "key", "search_text", "fingerprint"}


def write_zip(session: Session, family: Family, target: IO[bytes]) -> None:
    children = [child.id for child in family.children]
    theirs: dict[type[Base], ColumnElement[bool]] = {
        Family: Family.id == family.id,
        Adult: Adult.family_id == family.id,
        Child: Child.family_id == family.id,
        Device: Device.child_id.in_(children),
        Item: Item.child_id.in_(children),
        Note: Note.item_id.in_(select(Item.id).where(Item.child_id.in_(children))),
        Event: Event.child_id.in_(children),
        Alert: Alert.child_id.in_(children),
        DailyCount: DailyCount.child_id.in_(children),
    }
    with ZipFile(target, "w", ZIP_DEFLATED) as archive:
        for model, condition in theirs.items():
            names = [column.name for column in model.__table__.c if column.name not in LEFT_OUT]
            # By the model's attributes, so that the session leaves out what this adult cannot read.
            query = select(*(getattr(model, name) for name in names)).where(condition)
            rows: Iterable[Sequence[Any]] = session.execute(query.execution_options(yield_per=500))
            if model is Item:
                names = [*names, "sender", "text"]
                rows = ([*row, row[-1].author.shown, row[-1].text] for row in rows)
            with archive.open(f"{model.__tablename__}.csv", "w", force_zip64=True) as file:
                file.writelines(csv_chunks(names, rows, family.zone))
