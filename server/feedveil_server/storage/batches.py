"""Statements about many rows at once, in the way that is quick on each database.

Each is built once, because building one takes longer than running it.
"""

import json
from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import date, datetime
from functools import cache
from typing import Any

from sqlalchemy import (
    ARRAY,
    JSON,
    ColumnElement,
    Executable,
    Insert,
    Text,
    any_,
    bindparam,
    cast,
    func,
    literal_column,
    select,
    union_all,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import Session

from feedveil_server.storage.columns import to_milliseconds
from feedveil_server.storage.database import is_sqlite
from feedveil_server.storage.models import Base

Rows = Sequence[Mapping[str, Any]]
Merge = Callable[[Any, Any], Any]
"""Gives a row's `total` from the stored one and the new one. It must be a named function."""


def insert_all(session: Session, model: type[Base], rows: Rows, merge: Merge | None = None) -> None:
    """The rows all have the same fields, and no two have the same key."""
    if not rows:
        return
    on_sqlite = is_sqlite(session.get_bind())
    statement = _insert(on_sqlite, model, tuple(rows[0]), merge)
    # psycopg would send a statement for each row. As JSON, they all go in one.
    parameters = rows if on_sqlite else {"rows": json.dumps(rows, default=_as_stored)}
    session.execute(statement, parameters)


def known_ids(
    session: Session, tables: tuple[type[Base], ...], device_id: str, report_ids: Collection[str]
) -> set[str]:
    """Those of a device's ids that are in any of these tables."""
    query = _ids_query(is_sqlite(session.get_bind()), tables)
    return set(session.connection().scalars(query, {"device": device_id, "ids": list(report_ids)}))


@cache
def _ids_query(on_sqlite: bool, tables: tuple[type[Base], ...]) -> Executable:
    queries = []
    for columns in (table.__table__.c for table in tables):
        is_listed: ColumnElement[bool]
        if on_sqlite:
            is_listed = columns.report_id.in_(bindparam("ids", expanding=True))
        else:  # One parameter, so that the statement is planned once for any number of ids.
            is_listed = columns.report_id == any_(bindparam("ids", type_=ARRAY(Text)))
        is_theirs = columns.device_id == bindparam("device")
        queries.append(select(columns.report_id).where(is_theirs, is_listed))
    return union_all(*queries)


@cache
def _insert(
    on_sqlite: bool, model: type[Base], names: tuple[str, ...], merge: Merge | None
) -> Insert:
    insert = (sqlite if on_sqlite else postgresql).insert(Base.metadata.tables[model.__tablename__])
    if not on_sqlite:
        records = func.json_populate_recordset(
            literal_column(f"NULL::{model.__tablename__}"),
            cast(bindparam("rows", type_=Text), JSON),
        )
        insert = insert.from_select(names, select(records.table_valued(*names)))
    if merge:
        total = merge(insert.table.c.total, insert.excluded.total)
        return insert.on_conflict_do_update(
            index_elements=list(insert.table.primary_key), set_={"total": total}
        )
    return insert


def _as_stored(value: date) -> int | str:
    return to_milliseconds(value) if isinstance(value, datetime) else value.isoformat()
