"""Options that several commands share."""

from pathlib import Path

import click

from feedveil.bundle import STRICTNESS

output = click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write this file, whole or not at all.",
)
strictness = click.option(
    "--strictness", type=click.Choice(STRICTNESS), default="balanced", show_default=True
)
bundle = click.option(
    "--bundle",
    type=click.Path(path_type=Path),
    envvar="FEEDVEIL_BUNDLE",
    help="A model bundle's folder, in place of the shipped one.",
)
