"""What the server's commands share: where the data is, and how to open it."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import click
from platformdirs import user_data_path

from feedveil import FeedveilError
from feedveil_server.config import DEFAULT_PORT

if TYPE_CHECKING:
    from feedveil_server.storage.database import Database


data_dir_option = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    default=lambda: user_data_path("feedveil", appauthor=False) / "server",
    envvar="FEEDVEIL_SERVER_DIR",
    help="The folder for the server's data. By default, one that is private to you.",
)


def data_options(command: Callable[..., Any]) -> Callable[..., Any]:
    database_url = click.option(
        "--database-url",
        envvar="FEEDVEIL_DATABASE_URL",
        metavar="URL",
        help="Keep the data in PostgreSQL instead: postgresql://user:password@host/name",
    )
    return data_dir_option(database_url(command))


def _https_origin(_context: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    if url is None:
        return None
    try:
        parts = urlsplit(url.lower().rstrip("/"))
        origin = f"https://{parts.netloc}"
        if parts.geturl() == origin and parts.hostname and not parts.username and parts.port != 0:
            return origin
    except ValueError:
        pass
    raise click.BadParameter("It must look like https://feedveil.example.org, with no path.")


public_url_option = click.option(
    "--public-url",
    envvar="FEEDVEIL_PUBLIC_URL",
    metavar="URL",
    callback=_https_origin,
    help="The https:// address at which people reach this server.",
)


def link_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """For a command that prints a link to the server."""
    port = click.option("--port", default=DEFAULT_PORT, help="The server's port, for the link.")
    return public_url_option(port(command))


@contextmanager
def opened(data_dir: Path, url: str | None, *, create: bool = False) -> Iterator["Database"]:
    """The database, with its failures turned into one clear line."""
    from sqlalchemy.exc import DBAPIError

    from feedveil_server.storage.database import DISK_FULL, FILE_NAME, is_disk_full, open_database

    if not (create or url or (data_dir / FILE_NAME).exists()):
        raise FeedveilError(
            f"There is no Feedveil server in {data_dir}. Run `feedveil serve` first, "
            "or name its folder with --data-dir."
        )
    try:
        with closing(open_database(data_dir, url)) as database:
            yield database
    except DBAPIError as error:
        # Only the first line: later ones can quote a row.
        cause = f"The database cannot be used: {str(error.orig).splitlines()[0]}"
        raise FeedveilError(DISK_FULL if is_disk_full(error) else cause) from None
