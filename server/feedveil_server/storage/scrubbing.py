"""Clearing the last traces of deleted rows out of the database's files."""

from collections.abc import Callable

from sqlalchemy import Connection
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from feedveil_server.storage import settings
from feedveil_server.storage.database import Database, is_sqlite

# Rewriting a larger file would hold up reports for more than a moment.
LARGEST_FILE_TO_REWRITE = 64 * 2**20


def request_scrub(session: Session) -> None:
    if is_sqlite(session.get_bind()):  # PostgreSQL's autovacuum decides for itself.
        settings.turn_on(session, "scrub_due")


def scrub_if_due(database: Database, scrub_copies: Callable[[Database], None]) -> None:
    with database.session() as session:
        if not settings.is_on(session, "scrub_due"):
            return
    # Cleared first, so that a deletion made meanwhile gets a scrub of its own.
    with database.writing() as session:
        settings.turn_off(session, "scrub_due")
    finished = False
    try:
        with database.without_transactions.connect() as connection:
            scrubbed = _scrub(connection)
        scrub_copies(database)
        finished = scrubbed
    finally:
        if not finished:
            with database.writing() as session:
                request_scrub(session)


def _scrub(connection: Connection) -> bool:
    """SQLite zeroes a deleted row, but not copies left by moving it or in the write-ahead log."""
    run = connection.exec_driver_sql
    size = run("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    if size.scalar_one() <= LARGEST_FILE_TO_REWRITE:
        # It needs spare room. On a full disk, the checkpoint must still overwrite the rows.
        try:
            run("VACUUM")
        except OperationalError:
            _empty_write_ahead_log(connection)
            raise
    return _empty_write_ahead_log(connection)


def _empty_write_ahead_log(connection: Connection) -> bool:
    run = connection.exec_driver_sql
    # Waiting for a long export or backup would hold up every writer, so give up and try later.
    connection.detach()
    run("PRAGMA busy_timeout = 200")
    blocked_by_a_reader = run("PRAGMA wal_checkpoint(TRUNCATE)").scalar_one()
    return not blocked_by_a_reader
