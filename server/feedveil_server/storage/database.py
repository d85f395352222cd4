"""Opening the database, and transactions on it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar

from sqlalchemy import URL, Connection, Engine, Select, create_engine, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.orm import Session

from feedveil import FeedveilError
from feedveil_server.storage import damage
from feedveil_server.storage.migrations import migrate
from feedveil_server.storage.models import Base

Value = TypeVar("Value")

FILE_NAME = "feedveil.sqlite3"
DISK_FULL = "The server's disk is full, so nothing was saved. Free some space and try again."
POSTGRESQL_DISK_FULL = "53100"
SQLITE_PRAGMAS = (
    "busy_timeout = 30000",
    "journal_mode = WAL",
    "synchronous = FULL",  # An acknowledged report must survive a power cut.
    "foreign_keys = ON",
    "secure_delete = ON",
    "temp_store = MEMORY",  # Keeps message text out of the shared temporary folder.
    "cache_size = -32000",
    "wal_autocheckpoint = 10000",
)


class Database:
    """A SQLite file or a PostgreSQL database, migrated to the current schema."""

    def __init__(self, url: URL) -> None:
        # Parameters hold message text, and would otherwise appear in exceptions.
        self.engine = create_engine(
            url, hide_parameters=True, pool_pre_ping=True, max_overflow=40, pool_use_lifo=True
        )
        self.path = Path(url.database or "") if is_sqlite(self.engine) else None
        self.backups_folder = self.path and self.path.with_name("backups")
        self.damaged = False
        if is_sqlite(self.engine):
            event.listen(self.engine, "handle_error", self._note_damage)
            event.listen(self.engine, "connect", _configure_sqlite)
            event.listen(self.engine, "begin", _begin_sqlite)
        self._writer = self.engine.execution_options(writes=True)
        self.without_transactions = self.engine.execution_options(isolation_level="AUTOCOMMIT")
        with self.writing() as session:
            migrate(session.connection())

    def session(self, *, writes: bool = False) -> Session:
        return Session(self._writer if writes else self.engine, expire_on_commit=False)

    def look_up(self, query: Select[Value]) -> Value | None:
        """One value, in no transaction: a rollback makes psycopg forget its prepared statements."""
        with self.without_transactions.connect() as connection:
            return connection.scalar(query)

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """A transaction that is on disk when the block ends, or else left no trace."""
        with self.session(writes=True) as session, session.begin():
            yield session

    def close(self) -> None:
        self.engine.dispose()

    def check_for_damage(self) -> bool:
        self.damaged = self.path is not None and damage.is_damaged(self.path)
        return self.damaged

    def _note_damage(self, failure: ExceptionContext) -> None:
        self.damaged |= damage.is_damage(failure.original_exception)


def open_database(data_dir: Path, url: str | None = None) -> Database:
    """Open PostgreSQL if there is a URL, and otherwise the SQLite file in a private folder."""
    if url:
        return Database(_postgresql_url(url))
    data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not any(data_dir.iterdir()):  # A folder that has other uses keeps its own mode.
        data_dir.chmod(0o700)
    path = data_dir / FILE_NAME
    if path.exists() and damage.is_damaged(path):
        raise damage.DamagedDatabase(path)
    return open_file(path)


def open_file(path: Path) -> Database:
    # SQLite gives its side files the same mode.
    path.touch(mode=0o600)
    path.chmod(0o600)
    return Database(URL.create("sqlite", database=str(path)))


def is_sqlite(bind: Engine | Connection) -> bool:
    return bind.dialect.name == "sqlite"


def upsert(session: Session, model: type[Base]) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that has ON CONFLICT clauses, which both databases spell alike."""
    dialect = sqlite if is_sqlite(session.get_bind()) else postgresql
    return dialect.insert(Base.metadata.tables[model.__tablename__])


def is_disk_full(error: DBAPIError) -> bool:
    if isinstance(error.orig, sqlite3.Error):
        code = getattr(error.orig, "sqlite_errorcode", None)
        return code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)
    return getattr(error.orig, "sqlstate", None) == POSTGRESQL_DISK_FULL


def _postgresql_url(text: str) -> URL:
    advice = "The database URL must look like postgresql://user:password@host/name."
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise FeedveilError(advice) from None
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise FeedveilError(advice)
    if find_spec("psycopg") is None:
        raise FeedveilError(
            'PostgreSQL needs the [postgresql] extra. In a clone, run: pip install ".[postgresql]"'
        )
    return url.set(drivername="postgresql+psycopg").update_query_dict({"client_encoding": "utf8"})


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # _begin_sqlite starts transactions instead of the driver.
    for pragma in SQLITE_PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: Connection) -> None:
    # A reader that starts writing fails at once if another writer got in first. One that asks for
    # the write lock up front waits its turn.
    options = connection.get_execution_options()
    if options.get("isolation_level") != "AUTOCOMMIT":
        connection.exec_driver_sql("BEGIN IMMEDIATE" if options.get("writes") else "BEGIN")
