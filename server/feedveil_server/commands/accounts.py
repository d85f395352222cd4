"""`feedveil invite` and `feedveil reset-password`"""

from pathlib import Path

import click

from feedveil import FeedveilError
from feedveil.text import terminal_safe
from feedveil_server.commands.options import data_options, link_options, opened
from feedveil_server.config import Config


@click.command()
@link_options
@data_options
def invite(public_url: str | None, port: int, data_dir: Path, database_url: str | None) -> None:
    """Print a link with which one more family can join this server."""
    from feedveil_server.family import invitations

    with opened(data_dir, database_url) as database, database.writing() as session:
        token = invitations.invite(session)
    click.echo(f"This link works once, for {invitations.LIFETIME.days} days:")
    click.echo(f"  {Config(port=port, public_url=public_url).dashboard_url}/join/{token}")


@click.command("reset-password")
@click.argument("username", required=False)
@data_options
def reset_password(username: str | None, data_dir: Path, database_url: str | None) -> None:
    """Set a new password for a dashboard account."""
    from feedveil_server.family import accounts

    with opened(data_dir, database_url) as database:
        with database.session() as session:
            known = accounts.usernames(session)
            username = username or (known[0] if len(known) == 1 else "")
            adult = accounts.find_adult(session, username)
        if adult is None:
            raise FeedveilError(
                f"Name one of these accounts: {', '.join(known)}"
                if known
                else "There are no accounts yet. `feedveil serve` prints a link to make one."
            )
        prompt = f"New password for {terminal_safe(adult.username)}"
        password = click.prompt(prompt, hide_input=True, confirmation_prompt=True)
        if not accounts.SHORTEST_PASSWORD <= len(password) <= accounts.LONGEST_PASSWORD:
            raise FeedveilError(
                f"A password needs {accounts.SHORTEST_PASSWORD} to {accounts.LONGEST_PASSWORD} "
                "characters. Nothing was changed."
            )
        with database.writing() as session:
            session.add(adult)
            accounts.change_password(session, adult, password)
    click.echo("The password is changed, and that account is signed out everywhere.")
