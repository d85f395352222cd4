"""`feedveil who`: who sends the flagged messages of a log, how often, and about what."""

import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import tzinfo
from importlib import import_module
from pathlib import Path
from typing import Any, BinaryIO

import click

from feedveil.bundle import load_bundle
from feedveil.commands import options
from feedveil.commands.judging import judged
from feedveil.errors import FeedveilError
from feedveil.tables import read_table
from feedveil.tables.dates import ORDERS, named_zone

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
@click.option(
    "--output", "-o", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file."
)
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

    view = import_module(f"feedveil.patterns.views.{VIEWS[output_format or _format_for(output)]}")
    if all_to:
        del chosen_columns["recipient"]
    if no_times:
        del chosen_columns["time"]
    with _destination(output, file) as out:
        table = read_table(file, columns(chosen_columns), input_format)
        with judged(table, load_bundle(bundle), strictness, progress=True) as batches:
            log = read_log(table, batches, time_zone, date_order, all_to)
        out.write(view.render(find_patterns(log, topics)).encode())
        out.flush()


def _format_for(output: Path | None) -> str:
    if output and output.suffix.lower() not in SUFFIXES:
        raise click.UsageError(
            f"End --output's name in one of {', '.join(SUFFIXES)}, or add --format. "
            "The picture is .svg, which any browser opens."
        )
    return SUFFIXES[output.suffix.lower()] if output else "table"


@contextmanager
def _destination(output: Path | None, log: BinaryIO) -> Iterator[BinaryIO]:
    """A file is replaced whole, or not at all. Only its owner can read it, as it names people."""
    if output is None:
        yield sys.stdout.buffer
        return
    if output.exists() and not output.is_file():
        with output.open("wb") as device:
            yield device
        return
    if output.exists() and os.path.samestat(output.stat(), os.fstat(log.fileno())):
        raise FeedveilError(f"{output} is the log itself. Choose another --output.")
    output = output.resolve()
    try:
        descriptor, name = tempfile.mkstemp(prefix=".feedveil-", dir=output.parent)
    except OSError as error:
        raise FeedveilError(f"Cannot write in {output.parent}: {error.strerror}.") from error
    try:
        with os.fdopen(descriptor, "wb") as draft:
            yield draft
        Path(name).replace(output)
    finally:
        Path(name).unlink(missing_ok=True)
