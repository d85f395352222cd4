"""`feedveil scan`: a verdict for each row of a file."""

from pathlib import Path
from typing import BinaryIO

import click

from feedveil.bundle import load_bundle
from feedveil.commands import options
from feedveil.commands.judging import judged
from feedveil.commands.output import destination, format_named_by
from feedveil.commands.writers import WRITERS
from feedveil.inputs.tables import KINDS, read_table, text_column

SUFFIXES = {".txt": "table", ".jsonl": "jsonl", ".csv": "csv"}


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--text-column", "column", metavar="NAME", help="The column that holds the text.")
@click.option("--input-format", type=click.Choice(KINDS), help="Where FILE's name does not say.")
@click.option(
    "--format",
    "output_format",
    type=click.Choice(list(WRITERS)),
    help="[default: as --output is named, or table]",
)
@options.output
@options.strictness
@options.bundle
def scan(
    file: BinaryIO,
    column: str | None,
    input_format: str | None,
    output_format: str | None,
    output: Path | None,
    strictness: str,
    bundle: Path | None,
) -> None:
    """Give a verdict for each row of FILE, in order.

    FILE is CSV, TSV, .xlsx, JSON Lines, or text with one post a line. Use - for standard input.
    """
    make_writer = WRITERS[output_format or format_named_by(output, SUFFIXES)]
    model = load_bundle(bundle)
    table = read_table(file, [text_column(column)], input_format)
    with destination(output, file) as out:
        writer = make_writer(out, table.columns, table.found["text"], model.manifest.categories)
        # Rows on the screen are their own progress, and a bar would be drawn across them.
        with judged(table, model, strictness, progress=not out.isatty()) as batches:
            for rows, verdicts in batches:
                writer.write([row.cells for row in rows], verdicts)
