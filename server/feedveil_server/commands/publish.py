"""`feedveil publish`"""

from pathlib import Path

import click

from feedveil.text import terminal_safe
from feedveil_server.commands.options import data_options, link_options, opened
from feedveil_server.config import Config

Folder = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("bundle", type=Folder, required=False)
@click.option("--sites", type=Folder, help="A folder of site rules. By default, this release's.")
@click.option("--back-to", type=int, metavar="VERSION", help="Offer an earlier update again.")
@click.option("--list", "show_list", is_flag=True, help="Show what has been published.")
@link_options
@data_options
def publish(
    bundle: Path | None,
    sites: Path | None,
    back_to: int | None,
    show_list: bool,
    public_url: str | None,
    port: int,
    data_dir: Path,
    database_url: str | None,
) -> None:
    """Sign a model bundle and the site rules, and offer them as an update."""
    from feedveil_server import network, updates

    if (bundle is not None) + (back_to is not None) + show_list != 1:
        raise click.UsageError("Give one of BUNDLE, --back-to or --list.")
    files = updates.check_and_pack(bundle, sites or updates.packaged_sites()) if bundle else None
    with opened(data_dir, database_url) as database, database.writing() as session:
        if files:
            shown = [updates.publish(session, files)]
        elif back_to is not None:
            shown = [updates.go_back_to(session, back_to)]
        else:
            shown = list(updates.history(session))
        address = network.device_urls(session, Config(port=port, public_url=public_url))[0]
        thumbprint = updates.signing_key(session).thumbprint()
    for update in shown:
        click.echo(
            f"Published version {update.version} on {update.published_at:%Y-%m-%d}: "
            f"model {terminal_safe(update.model)}"
        )
    if not shown:
        click.echo("Nothing has been published.")
    click.echo(f"This is the server whose data is in {'PostgreSQL' if database_url else data_dir}.")
    click.echo("Paired browsers take updates by themselves. Others can follow them with:")
    click.echo(f"  {address}/follow#{thumbprint}")
