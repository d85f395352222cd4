"""`feedveil scan`: a verdict for each row of a table, or each message of an export."""

from datetime import tzinfo
from pathlib import Path
from typing import Any

import click

from feedveil.commands import options
from feedveil.commands.judging import judged, message_work, table_work
from feedveil.commands.output import destination, format_named_by
from feedveil.commands.reading import export_messages, table_log
from feedveil.commands.writers import WRITERS, Cells
from feedveil.detector import Detector
from feedveil.inputs.opening import opened
from feedveil.inputs.tables import Source
from feedveil.message import Message

SUFFIXES = {".txt": "table", ".jsonl": "jsonl", ".csv": "csv"}
MESSAGE_COLUMNS = ("sender", "time", "conversation", "site", "text")


@click.command()
@options.files
@click.option(
    "--format",
    "output_format",
    type=click.Choice(list(WRITERS)),
    help="[default: as --output is named, or table]",
)
@options.output
@options.table
@options.times
@options.model
def scan(
    files: tuple[Path, ...],
    output_format: str | None,
    output: Path | None,
    input_format: str | None,
    sheet: str | None,
    text: str | None,
    date_order: str | None,
    time_zone: tzinfo | None,
    **model: Any,
) -> None:
    """Give a verdict for each message in FILE, in order.

    FILE is a chat export (a file, a zip or a folder), or a table: CSV, TSV, .xlsx, JSON Lines, or
    text with one post a line. Use - for standard input.
    """
    make_writer = WRITERS[output_format or format_named_by(output, SUFFIXES)]
    detector = Detector(**model)
    categories = detector.manifest.categories
    with opened(files, bool(input_format or text)) as found, destination(output, files) as out:
        # Rows on the screen are their own progress, and a bar would be drawn across them.
        progress = not out.isatty()
        if isinstance(found, Source):
            with table_log(found, {"text": text}, input_format, sheet) as log:
                writer = make_writer(out, log.table.columns, log.table.found["text"], categories)
                with judged(table_work(log, detector), detector, progress=progress) as batches:
                    for rows, verdicts in batches:
                        writer.write([row.cells for row in rows], verdicts)
            return
        work = message_work(export_messages(found, found.me, date_order, time_zone), detector)
        writer = make_writer(out, MESSAGE_COLUMNS, "text", categories)
        with judged(work, detector, progress=progress) as batches:
            for messages, verdicts in batches:
                writer.write([_cells(each, time_zone) for each in messages], verdicts)


def _cells(message: Message, zone: tzinfo | None) -> Cells:
    time = message.time and (message.time.at.astimezone(zone) if zone else message.time.at)
    title = message.conversation.title or message.conversation.id
    values = message.author.shown, time and time.isoformat(), title, message.site, message.text
    return dict(zip(MESSAGE_COLUMNS, values, strict=True))
