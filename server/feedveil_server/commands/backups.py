"""`feedveil backup` and `feedveil restore`"""

from pathlib import Path

import click

from feedveil_server.commands.options import data_options, opened


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), required=False)
@data_options
def backup(file: Path | None, data_dir: Path, database_url: str | None) -> None:
    """Copy all of the server's data to one file, even while it runs."""
    from feedveil_server.storage.backup import back_up
    from feedveil_server.storage.columns import now

    file = file or Path(f"feedveil-{now().astimezone():%Y-%m-%d-%H%M%S}.backup")
    with opened(data_dir, database_url) as database:
        back_up(database, file)
    click.echo(f"Saved {file}. It holds messages and keys, so keep it somewhere private.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Overwrite the data that the server already has.")
@data_options
def restore(file: Path, replace: bool, data_dir: Path, database_url: str | None) -> None:
    """Put back the data from a backup."""
    from feedveil_server.storage import backup

    with opened(data_dir, database_url, create=True) as database:
        backup.restore(database, file, replace=replace)
    click.echo("Restored. Start `feedveil serve`, or restart it if it is running.")
