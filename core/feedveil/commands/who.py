"""`feedveil who`: who sends the flagged messages of a log, how often, and about what."""

from collections.abc import Callable
from datetime import tzinfo
from importlib import import_module
from pathlib import Path
from typing import Any, BinaryIO

import click

from feedveil.bundle import load_bundle
from feedveil.commands import options
from feedveil.commands.judging import judged
from feedveil.commands.output import destination, format_named_by, write_whole
from feedveil.inputs.tables import read_table
from feedveil.inputs.tables.dates import ORDERS, named_zone

VIEWS = {"table": "table", "json": "json", "svg": "picture", "gexf": "gexf"}
SUFFIXES = {".txt": "table", ".json": "json", ".svg": "svg", ".gexf": "gexf"}


def _zone(_context: click.Context, _option: click.Parameter, name: str | None) -> tzinfo | None:
    try:
        return named_zone(name) if name else None
    except ValueError as error:
        raise click.BadParameter(str(error)) from error


def _column(role: str) -> Callable[..., Any]:
    return click.option(f"--{role}-column", role, metavar="NAME", help=f"The {role}'s column.")


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option(
    "--format",
    "output_format",
    type=click.Choice(list(VIEWS)),
    help="svg is a picture; gexf is for Gephi.  [default: as --output is named, or table]",
)
@options.output
@_column("sender")
@_column("recipient")
@_column("text")
@_column("time")
@click.option("--all-to", metavar="NAME", help="Every message is to this one recipient.")
@click.option("--no-times", is_flag=True, help="The file has no times that can be used.")
@click.option("--date-order", type=click.Choice(ORDERS), help="Where the dates do not show it.")
@click.option(
    "--time-zone",
    metavar="AREA/CITY",
    callback=_zone,
    help="For the output, and for times that state none.  [default: this computer's]",
)
@click.option("--topics", type=click.IntRange(1, 100), help="The most themes to look for.")
@click.option(
    "--input-format",
    type=click.Choice(["csv", "xlsx", "jsonl"]),
    help="Where FILE's name does not say.",
)
@options.strictness
@options.bundle
def who(
    file: BinaryIO,
    output_format: str | None,
    output: Path | None,
    all_to: str | None,
    no_times: bool,
    date_order: str | None,
    time_zone: tzinfo | None,
    topics: int | None,
    input_format: str | None,
    strictness: str,
    bundle: Path | None,
    **chosen_columns: str | None,
) -> None:
    """Show who sends FILE's flagged messages.

    FILE is a log with the columns sender, recipient, text and time: CSV, TSV, .xlsx or JSON Lines.
    Use - for standard input.
    """
    # Imported here so that `--help` starts without networkx.
    from feedveil.patterns.findings import find_patterns
    from feedveil.patterns.message_log import columns, read_log

    output_format = output_format or format_named_by(output, SUFFIXES)
    view = import_module(f"feedveil.patterns.views.{VIEWS[output_format]}")
    if all_to:
        del chosen_columns["recipient"]
    if no_times:
        del chosen_columns["time"]
    with destination(output, file) as out:
        table = read_table(file, columns(chosen_columns), input_format)
        with judged(table, load_bundle(bundle), strictness, progress=True) as batches:
            log = read_log(table, batches, time_zone, date_order, all_to)
        write_whole(out, view.render(find_patterns(log, topics)))
