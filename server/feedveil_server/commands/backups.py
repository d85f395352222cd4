"""`feedveil backup` and `feedveil restore`"""

import os
import shutil
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from feedveil import FeedveilError
from feedveil_server.commands.options import data_options, opened


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), required=False)
@data_options
def backup(file: Path | None, data_dir: Path, database_url: str | None) -> None:
    """Copy all of the server's data to one file, even while it runs."""
    from feedveil_server.storage.backup import back_up
    from feedveil_server.storage.columns import now
    from feedveil_server.storage.database import FILE_NAME

    folder = Path() if os.access(".", os.W_OK) else Path.home()
    file = file or folder / f"feedveil-{now().astimezone():%Y-%m-%d-%H%M%S}.backup"
    with ExitStack() as stack:
        parts = list(data_dir.glob(f"{FILE_NAME}*"))
        if parts and not all(os.access(path, os.W_OK) for path in [data_dir, *parts]):
            # Opening the database writes to it. Nothing else can, so a plain copy is whole.
            data_dir = Path(stack.enter_context(TemporaryDirectory()))
            for part in parts:
                shutil.copyfile(part, data_dir / part.name)
        back_up(stack.enter_context(opened(data_dir, database_url)), file)
    click.echo(f"Saved {file}. It holds messages and keys, so keep it somewhere private.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Overwrite the data that the server already has.")
@data_options
def restore(file: Path, replace: bool, data_dir: Path, database_url: str | None) -> None:
    """Put back the data from a backup."""
    from feedveil_server.storage import backup, daily_backups, damage
    from feedveil_server.storage.database import FILE_NAME

    live = data_dir / FILE_NAME
    with file.open("rb") as content, backup.opened(content, str(file)) as source:
        if replace and not database_url and live.exists() and damage.is_damaged(live):
            click.echo(f"The database was damaged. It is set aside as {damage.set_aside(live)}.")
        with opened(data_dir, database_url, create=True) as database:
            if not replace and backup.has_family(database):
                raise FeedveilError(
                    "This server already holds a family's data. Add --replace to overwrite it."
                )
            daily_backups.restore(database, source)
    click.echo("Restored. Start `feedveil serve`, or restart it if it is running.")
