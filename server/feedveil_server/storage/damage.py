"""Recognising a damaged SQLite file, and putting it out of the way."""

import sqlite3
from contextlib import closing
from pathlib import Path

from feedveil import FeedveilError
from feedveil_server.storage.columns import now

DAMAGED = "Feedveil's database is damaged. A backup has to be put back before it can carry on."
SIDE_FILES = ("-wal", "-shm")


class DamagedDatabase(FeedveilError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"The database {path} is damaged. Put a backup back with `feedveil restore FILE "
            f"--replace`, which sets the damaged file aside. Look in {path.with_name('backups')}."
        )


def is_damage(error: BaseException | None) -> bool:
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return primary_code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_damaged(path: Path) -> bool:
    """Reads the whole file."""
    try:
        with closing(sqlite3.connect(path, timeout=30)) as connection:
            return connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",)
    except sqlite3.DatabaseError as error:
        return is_damage(error)  # Any other failure is named by whatever opens it next.


def set_aside(path: Path) -> Path:
    """Much of it may still be readable, so it is kept."""
    kept = path.with_name(f"damaged-{now().astimezone():%Y-%m-%d-%H%M%S}.sqlite3")
    for ending in (*SIDE_FILES, ""):
        if (file := Path(f"{path}{ending}")).exists():
            file.rename(f"{kept}{ending}")
    return kept


def files_set_aside(data_dir: Path) -> list[Path]:
    return sorted(data_dir.glob("damaged-*.sqlite3*"))
