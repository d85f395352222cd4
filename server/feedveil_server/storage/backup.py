"""Backups. One is always a SQLite file, so it also moves a server between the two databases."""

import secrets
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from sqlalchemy import Connection, delete, func, select, update
from sqlalchemy.orm import Session

from feedveil import FeedveilError
from feedveil.files import replacing
from feedveil_server.family import restoring
from feedveil_server.storage.database import Database, is_sqlite, open_file
from feedveil_server.storage.models import (
    Adult,
    Base,
    Device,
    Family,
    Invitation,
    Notification,
    PairingCode,
    Setting,
)
from feedveil_server.storage.scrubbing import request_scrub

ROWS_AT_A_TIME = 500


def back_up(database: Database, target: Path) -> None:
    """Write a consistent copy of everything, even while the server runs."""
    if target.exists():
        raise FeedveilError(f"{target} already exists. Choose another name for the backup.")
    if not target.parent.is_dir():
        raise FeedveilError(f"There is no folder {target.parent} to put the backup in.")
    with replacing(target) as draft, closing(open_file(draft)) as copy, copy.writing() as session:
        _copy_rows(database, session.connection())


@contextmanager
def opened(content: IO[bytes], name: str) -> Iterator[Database]:
    """A checked and migrated copy of a backup, to restore from."""
    damaged = FeedveilError(f"{name} is damaged, or is not a Feedveil backup.")
    with TemporaryDirectory() as scratch:
        with (copy := Path(scratch, "backup")).open("wb") as file:
            shutil.copyfileobj(content, file)
        if not _is_whole_backup(copy):
            raise damaged
        try:
            with closing(open_file(copy)) as source:
                yield source
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
            raise damaged from None  # SQLite's own check does not look at the values.


def restore(database: Database, source: Database) -> None:
    """Put a backup in place of everything in the database, wholly or not at all."""
    with database.writing() as session:
        for table in reversed(Base.metadata.sorted_tables):
            session.execute(table.delete())
        _copy_rows(source, session.connection())
        _end_permissions(session)
        session.execute(delete(Notification))
        session.execute(delete(Setting).filter_by(name="lineage"))
        restoring.begin(session, session.scalars(select(Device)).all())
        request_scrub(session)


def has_family(database: Database) -> bool:
    return database.look_up(select(Family.id).limit(1)) is not None


def _end_permissions(session: Session) -> None:
    """Any link, session or consent in a backup may have been used or ended since it was made."""
    for links in (Invitation, PairingCode):
        session.execute(delete(links))
    for adult in session.scalars(select(Adult)).all():
        adult.session_token = secrets.token_urlsafe(32)
    session.execute(update(Device).values(training=False))  # Each device's next sync restates it.


def _is_whole_backup(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path)) as connection:
            kinds = {kind for (kind,) in connection.execute("SELECT type FROM sqlite_master")}
            if kinds - {"table", "index"}:  # A view or a trigger could run without end.
                return False
            connection.execute("SELECT 1 FROM alembic_version, families LIMIT 1")
            return connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    except sqlite3.DatabaseError:
        return False


def _copy_rows(database: Database, target: Connection) -> None:
    with database.engine.connect() as source:
        if not is_sqlite(source):
            source.execution_options(isolation_level="REPEATABLE READ")  # One snapshot of it all.
        for table in Base.metadata.sorted_tables:
            rows = source.execute(table.select().execution_options(yield_per=ROWS_AT_A_TIME))
            for batch in rows.partitions():
                target.execute(table.insert(), [row._asdict() for row in batch])
            serial = table.autoincrement_column
            if serial is not None and not is_sqlite(target):
                sequence = func.pg_get_serial_sequence(table.name, serial.name)
                target.execute(select(func.setval(sequence, func.max(serial))))
