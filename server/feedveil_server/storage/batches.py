"""Statements about many rows at once, in the way that is quick on each database."""

import json
from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import date, datetime
from functools import cache
from typing import Any

from sqlalchemy import (
    ARRAY,
    JSON,
    ColumnElement,
    Insert,
    SQLColumnExpression,
    Text,
    any_,
    bindparam,
    cast,
    func,
    literal,
    literal_column,
    select,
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
    session.connection().execute(statement, parameters)


def among(
    session: Session, column: SQLColumnExpression[Any], texts: Collection[str]
) -> ColumnElement[bool]:
    if is_sqlite(session.get_bind()):
        return column.in_(texts)
    # One parameter, so that the statement is the same for any number and is planned once.
    return column == any_(literal(list(texts), ARRAY(Text)))


@cache  # Building one takes longer than running it.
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
