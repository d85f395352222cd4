"""Options that several commands share."""

from collections.abc import Callable
from datetime import tzinfo
from pathlib import Path
from typing import Any

import click

from feedveil.bundle import STRICTNESS

Decorator = Callable[[Any], Any]


def _together(*decorators: Decorator) -> Decorator:
    def decorate(command: Any) -> Any:
        for each in reversed(decorators):
            command = each(command)
        return command

    return decorate


def _zone(_context: click.Context, _option: click.Parameter, name: str | None) -> tzinfo | None:
    from zoneinfo import ZoneInfo

    try:
        return ZoneInfo(name) if name else None
    except (KeyError, ValueError, OSError) as error:
        raise click.BadParameter(f"{name} is not a time zone such as Europe/London") from error


def _column(role: str) -> Decorator:
    return click.option(f"--{role}-column", role, metavar="NAME", help=f"The {role}'s column.")


files = click.argument(
    "files",
    metavar="FILE...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, allow_dash=True, path_type=Path),
)
output = click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write this file, whole or not at all.",
)
model = _together(
    click.option(
        "--strictness", type=click.Choice(STRICTNESS), default="balanced", show_default=True
    ),
    click.option("--fast", is_flag=True, help="Skip the second look: quicker, but it finds less."),
    click.option(
        "--bundle",
        type=click.Path(path_type=Path),
        envvar="FEEDVEIL_BUNDLE",
        help="A model bundle's folder, in place of the shipped one.",
    ),
)
table = _together(
    click.option(
        "--input-format",
        type=click.Choice(["csv", "xlsx", "jsonl", "text"]),
        help="Read FILE as this kind of table, whatever it looks like.",
    ),
    click.option("--sheet", metavar="NAME", help="The workbook's sheet to read."),
    _column("text"),
)
log = _together(
    *map(_column, ("sender", "recipient", "time")),
    click.option("--no-times", is_flag=True, help="The table has no times that can be used."),
)
times = _together(
    click.option(
        "--date-order",
        type=click.Choice(["dmy", "mdy", "ymd"]),
        help="Where the dates do not show it.",
    ),
    click.option(
        "--time-zone",
        metavar="AREA/CITY",
        callback=_zone,
        help="For the output, and for times that state none.  [default: this computer's]",
    ),
)
