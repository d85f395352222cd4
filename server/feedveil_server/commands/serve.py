"""`feedveil serve`"""

from ipaddress import ip_address
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from feedveil_server.commands.options import data_options, opened, public_url_option
from feedveil_server.config import DEFAULT_PORT, LOOPBACK, Config

PemFile = click.Path(exists=True, dir_okay=False, path_type=Path)


def _ip_address(_context: click.Context, _option: click.Parameter, text: str) -> str:
    try:
        return str(ip_address(text))
    except ValueError:
        raise click.BadParameter("It must be one IP address, such as 127.0.0.1.") from None


@click.command()
@data_options
@click.option("--port", type=click.IntRange(1, 65535), default=DEFAULT_PORT, show_default=True)
@click.option("--demo", is_flag=True, help="Show sample data, and leave real data alone.")
@click.option("--no-browser", is_flag=True, help="Do not open the dashboard in a browser.")
@click.option(
    "--host",
    default=LOOPBACK,
    metavar="IP",
    callback=_ip_address,
    help="Listen here, whatever the dashboard's network switch says.",
)
@public_url_option
@click.option("--certificate", type=PemFile, help="Serve --public-url with this PEM certificate.")
@click.option(
    "--key", type=PemFile, help="The certificate's private key, if it is a separate file."
)
@click.option(
    "--proxy",
    default=LOOPBACK,
    show_default=True,
    metavar="IP",
    callback=_ip_address,
    help="The reverse proxy that serves --public-url, if there is no --certificate.",
)
@click.option(
    "--mail-url",
    envvar="FEEDVEIL_MAIL_URL",
    metavar="URL",
    help="An Apprise mailto:// URL, so that adults need give only their email address.",
)
def serve(data_dir: Path, database_url: str | None, no_browser: bool, **options: Any) -> None:
    """Run the family server and the parents' dashboard."""
    from feedveil_server import serving

    config = Config(**options)
    if config.certificate and not config.public_url:
        raise click.UsageError("--certificate needs --public-url, the address that it is for.")
    if config.key and not config.certificate:
        raise click.UsageError("--key needs --certificate.")
    if config.demo:
        _serve_demo(Config(port=config.port, demo=True), open_browser=not no_browser)
        return
    with opened(data_dir, database_url, create=True) as database:
        serving.serve(database, config, open_browser=not (no_browser or config.public_url))


def _serve_demo(config: Config, *, open_browser: bool) -> None:
    from feedveil_server import demo, serving

    with TemporaryDirectory() as folder, opened(Path(folder), None, create=True) as database:
        with database.writing() as session:
            demo.add_sample_family(session)
        serving.serve(database, config, open_browser=open_browser)
