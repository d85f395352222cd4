"""Carrying withdrawals and deletions from the live database into one of its backups."""

import secrets
import sqlite3
from contextlib import closing
from pathlib import Path

from feedveil_server.storage import settings
from feedveil_server.storage.database import Database, open_file
from feedveil_server.storage.models import Base

DELETABLE = "notes deliveries alerts daily_counts events items children adults families".split()  # noqa: SIM905
# A change to one of these columns takes something away. With an item's, its whole row follows.
OVERWRITTEN = {
    "items": ["message", "search_text"],
    "adults": ["password_hash", "notify_at"],
    "children": ["name"],
    "devices": ["name", "ended_at", "ended_by"],
    "deliveries": ["withdrawn"],
}


def lineage(database: Database) -> str:
    """A name for the database's history. A restore starts a new one."""
    with database.writing() as session:
        return settings.secret(session, "lineage", secrets.token_hex)


def prune(backup: Path, database: Database) -> bool:
    """Returns whether the backup still holds a family."""
    open_file(backup).close()  # Migrates it.
    current = lineage(database)
    with closing(sqlite3.connect(backup, isolation_level=None, timeout=30)) as connection:
        run = connection.execute
        for pragma in ("foreign_keys = ON", "secure_delete = ON", "temp_store = MEMORY"):
            run(f"PRAGMA {pragma}")
        run("ATTACH ? AS live", [str(database.path)])
        shared = "SELECT name FROM main.settings JOIN live.settings USING (name, value)"
        agreed = {name for (name,) in run(shared)}
        if "signing_key" not in agreed:
            return True  # The server was lost and begun again: this may be all that is left of it.
        run("BEGIN")
        run("CREATE TABLE IF NOT EXISTS spared (row_key TEXT PRIMARY KEY)")
        if "lineage" not in agreed:
            _spare_what_the_restore_removed(connection)
            run("REPLACE INTO main.settings VALUES ('lineage', ?)", [current])
        _follow_the_live_rows(connection)
        run("COMMIT")
        if connection.total_changes:
            run("VACUUM")
        return run("SELECT 1 FROM main.families").fetchone() is not None


def _spare_what_the_restore_removed(connection: sqlite3.Connection) -> None:
    """No one deleted those rows, and the parent may yet want this backup instead."""
    connection.execute("DELETE FROM spared")
    for name in DELETABLE:
        missing = f"SELECT {_key(name)} FROM main.{name} AS kept WHERE NOT EXISTS ({_live(name)})"
        connection.execute(f"INSERT INTO spared {missing}")


def _follow_the_live_rows(connection: sqlite3.Connection) -> None:
    run = connection.execute
    # A post that was sent again after a restore has a new id, but the browser's id is the same.
    run(
        "DELETE FROM main.items WHERE id IN (SELECT item_id FROM main.deliveries AS kept "
        f"WHERE EXISTS ({_live('deliveries')} AND item_id IS NULL))"
    )
    for name in DELETABLE:
        gone = f"NOT EXISTS ({_live(name)}) AND {_key(name)} NOT IN spared"
        run(f"DELETE FROM main.{name} AS kept WHERE {gone}")
    for name, watched in OVERWRITTEN.items():
        whole_row = [column.name for column in Base.metadata.tables[name].c if column.name != "id"]
        copied = ", ".join(whole_row if name == "items" else watched)
        differs = " OR ".join(f"{column} IS NOT kept.{column}" for column in watched)
        run(
            f"UPDATE main.{name} AS kept SET ({copied}) = ({_live(name, copied)}) "
            f"WHERE EXISTS ({_live(name)} AND ({differs})) AND {_key(name)} NOT IN spared"
        )


def _live(table: str, columns: str = "1") -> str:
    """SQL for the live database's version of the row `kept`."""
    same = (f"{key.name} = kept.{key.name}" for key in Base.metadata.tables[table].primary_key)
    return f"SELECT {columns} FROM live.{table} WHERE {' AND '.join(same)}"


def _key(table: str) -> str:
    keys = (f"kept.{key.name}" for key in Base.metadata.tables[table].primary_key)
    return f"json_array('{table}', {', '.join(keys)})"
