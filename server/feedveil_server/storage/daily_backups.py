"""The backups that a SQLite server keeps by itself, in a folder beside its database."""

import shutil
from collections.abc import Iterable
from datetime import datetime, timedelta
from pathlib import Path
from threading import RLock

from sqlalchemy import select

from feedveil_server.storage import backup, damage, pruning
from feedveil_server.storage.columns import now
from feedveil_server.storage.database import Database
from feedveil_server.storage.models import Device

KEPT = 7
NAME = "%Y-%m-%d-%H%M%S.backup"
A_SECOND = timedelta(seconds=1)  # A name is no more exact than this.

_one_at_a_time = RLock()


def listing(database: Database) -> dict[datetime, Path]:
    """By when each was made, on this computer's clock, newest first."""
    folder = database.backups_folder
    files = folder.glob("????-??-??-??????.backup") if folder else []
    return {datetime.strptime(file.name, NAME): file for file in sorted(files, reverse=True)}


def keep(database: Database) -> None:
    """Make one if it is due, and delete the oldest."""
    with _one_at_a_time:
        made = listing(database)
        if database.backups_folder and _is_due(database, made) and _make(database):
            for file in list(made.values())[KEPT - 1 :]:
                file.unlink()


def _is_due(database: Database, made: Iterable[datetime]) -> bool:
    """Each day, and after a pairing: a browser can resend its posts, but cannot pair by itself."""
    today = [time.astimezone() for time in made if time.date() == now().astimezone().date()]
    if not today:
        return True
    newer = select(Device.id).where(Device.paired_at.between(max(today) + A_SECOND, now()))
    return database.look_up(newer.limit(1)) is not None


def prune(database: Database) -> None:
    """Take out of each whatever has since been withdrawn or deleted."""
    if (folder := database.backups_folder) is None:
        return
    with _one_at_a_time:
        for unfinished in folder.glob(".feedveil-*"):
            shutil.rmtree(unfinished, ignore_errors=True)
        for file in listing(database).values():
            if damage.is_damaged(file) or not pruning.prune(file, database):
                file.unlink()


def restore(database: Database, source: Database) -> None:
    """What is replaced becomes a backup itself, in case that was a mistake."""
    with _one_at_a_time:
        prune(database)
        _make(database)
        backup.restore(database, source)
        prune(database)


def _make(database: Database) -> bool:
    # Copies of an empty or a damaged server would push out the good ones.
    folder = database.backups_folder
    if folder is None or database.check_for_damage() or not backup.has_family(database):
        return False
    folder.mkdir(mode=0o700, exist_ok=True)
    pruning.lineage(database)
    if not (file := folder / now().astimezone().strftime(NAME)).exists():
        backup.back_up(database, file)
    return True
