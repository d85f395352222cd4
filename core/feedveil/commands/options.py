"""Options that several commands share."""

from pathlib import Path

import click

from feedveil.bundle import STRICTNESS

output_format = click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "jsonl", "csv"]),
    default="table",
    show_default=True,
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
