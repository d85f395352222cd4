"""`feedveil scan`: a verdict for each row of a file."""

import sys
from pathlib import Path
from typing import BinaryIO

import click

from feedveil.bundle import load_bundle
from feedveil.commands import options
from feedveil.commands.judging import judged
from feedveil.commands.writers import WRITERS
from feedveil.tables import KINDS, read_table, text_column


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--text-column", "column", metavar="NAME", help="The column that holds the text.")
@click.option("--input-format", type=click.Choice(KINDS), help="Where FILE's name does not say.")
@options.output_format
@options.strictness
@options.bundle
def scan(
    file: BinaryIO,
    column: str | None,
    input_format: str | None,
    output_format: str,
    strictness: str,
    bundle: Path | None,
) -> None:
    """Give a verdict for each row of FILE, in order.

    FILE is CSV, TSV, .xlsx, JSON Lines, or text with one post a line. Use - for standard input.
    """
    model = load_bundle(bundle)
    table = read_table(file, [text_column(column)], input_format)
    categories = model.manifest.categories
    writer = WRITERS[output_format](sys.stdout, table.columns, table.found["text"], categories)
    # Rows on the screen are their own progress, and a bar would be drawn across them.
    with judged(table, model, strictness, progress=not sys.stdout.isatty()) as batches:
        for rows, verdicts in batches:
            writer.write([row.cells for row in rows], verdicts)
