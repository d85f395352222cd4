"""Inserting many rows at once, in the way that is quick on each database."""

import json
from collections.abc import Mapping, Sequence
from datetime import date, datetime
from typing import Any

from sqlalchemy import JSON, cast, func, literal, literal_column, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import Session

from feedveil_server.storage.columns import to_milliseconds
from feedveil_server.storage.database import is_sqlite

Rows = Sequence[Mapping[str, Any]]


def insert_all(session: Session, insert: sqlite.Insert | postgresql.Insert, rows: Rows) -> None:
    """Run an `upsert` for rows that all have the same fields, no two with the same key."""
    if not rows:
        return
    if is_sqlite(session.get_bind()):
        session.execute(insert, rows)
        return
    # psycopg would send a statement for each row. As JSON, they all go in one.
    names = list(rows[0])
    records = func.json_populate_recordset(
        literal_column(f"NULL::{insert.table.description}"),
        cast(literal(json.dumps(rows, default=_as_stored)), JSON),
    )
    session.execute(insert.from_select(names, select(records.table_valued(*names))))


def _as_stored(value: date) -> int | str:
    return to_milliseconds(value) if isinstance(value, datetime) else value.isoformat()
