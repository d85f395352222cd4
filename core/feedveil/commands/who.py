"""`feedveil who`: who sends the flagged messages of a log, how often, and about what."""

from datetime import tzinfo
from importlib import import_module
from pathlib import Path

import click

from feedveil.commands import options
from feedveil.commands.judging import judged, message_work, table_work
from feedveil.commands.output import destination, format_named_by, write_whole
from feedveil.commands.reading import export_messages, table_log
from feedveil.detector import Detector
from feedveil.inputs.opening import opened
from feedveil.inputs.tables import Source

VIEWS = {"table": "table", "json": "json", "svg": "picture", "gexf": "gexf"}
SUFFIXES = {".txt": "table", ".json": "json", ".svg": "svg", ".gexf": "gexf"}


@click.command()
@options.files
@click.option(
    "--format",
    "output_format",
    type=click.Choice(list(VIEWS)),
    help="svg is a picture; gexf is for Gephi.  [default: as --output is named, or table]",
)
@options.output
@options.table
@options.log
@click.option("--all-to", metavar="NAME", help="Every message is to this one recipient.")
@options.times
@click.option("--topics", type=click.IntRange(1, 100), help="The most themes to look for.")
@options.model
def who(
    files: tuple[Path, ...],
    output_format: str | None,
    output: Path | None,
    input_format: str | None,
    sheet: str | None,
    all_to: str | None,
    no_times: bool,
    date_order: str | None,
    time_zone: tzinfo | None,
    topics: int | None,
    strictness: str,
    fast: bool,
    bundle: Path | None,
    **columns: str | None,
) -> None:
    """Show who sends FILE's flagged messages.

    FILE is a chat export (a file, a zip or a folder), or a table with the columns sender,
    recipient, text and time: CSV, TSV, .xlsx or JSON Lines. Use - for standard input.
    """
    # Imported here so that `--help` starts without networkx.
    from feedveil.patterns.findings import find_patterns
    from feedveil.patterns.message_log import log_of, read_log

    output_format = output_format or format_named_by(output, SUFFIXES)
    view = import_module(f"feedveil.patterns.views.{VIEWS[output_format]}")
    detector = Detector(bundle, strictness, fast)
    is_table = bool(input_format) or any(columns.values())
    if all_to:
        del columns["recipient"]
    with destination(output, files) as out, opened(files, is_table) as found:
        if isinstance(found, Source):
            with (
                table_log(found, columns, input_format, sheet, untimed=no_times) as table,
                judged(table_work(table, detector), detector, progress=True) as batches,
            ):
                log = read_log(table, batches, time_zone, date_order, all_to)
        else:
            work = message_work(export_messages(found, found.me, date_order, time_zone), detector)
            with judged(work, detector, progress=True) as batches:
                pairs = [pair for batch in batches for pair in zip(*batch, strict=True)]
            log = log_of(pairs, time_zone, all_to)
        write_whole(out, view.render(find_patterns(log, topics)))
