"""`feedveil scan`: a file of any length, in constant memory, on every core."""

import os
import sys
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import BinaryIO

import click

from feedveil.commands import options
from feedveil.commands.writers import WRITERS, Cells
from feedveil.detector import Detector, Verdict, too_long
from feedveil.tables import KINDS, Table, read_table, text_column

BATCH_ROWS = 2048
BATCH_CHARACTERS = 500_000
# Reading and writing hold the interpreter's lock, so more threads than this only wait.
MAX_THREADS = 4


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
    from rich.console import Console
    from rich.progress import Progress

    detector = Detector(bundle, strictness)
    table = read_table(file, [text_column(column)], input_format)
    categories = detector.manifest.categories
    writer = WRITERS[output_format](sys.stdout, table.columns, table.found["text"], categories)
    # Rows on the screen are their own progress, and a bar would be drawn across them.
    hidden = sys.stdout.isatty() or not sys.stderr.isatty()
    console = Console(stderr=True)
    with Progress(console=console, disable=hidden, redirect_stdout=False, transient=True) as bar:
        task, done = bar.add_task("Scanning", total=table.source.size), 0
        for rows, verdicts in _judged(table, detector):
            writer.write(rows, verdicts)
            done += len(rows)
            bar.update(task, completed=table.source.position, description=f"{done:,} rows")


def _judged(table: Table, detector: Detector) -> Iterator[tuple[list[Cells], list[Verdict]]]:
    threads = min(os.cpu_count() or 1, MAX_THREADS)
    running: deque[tuple[list[Cells], Future[list[Verdict]]]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for rows, texts in _batches(table, detector.manifest.max_characters):
            running.append((rows, pool.submit(detector.predict, texts)))
            if len(running) > threads:
                oldest, verdicts = running.popleft()
                yield oldest, verdicts.result()
        for rows, verdicts in running:
            yield rows, verdicts.result()


def _batches(table: Table, limit: int) -> Iterator[tuple[list[Cells], list[str]]]:
    rows: list[Cells] = []
    texts: list[str] = []
    characters, position = 0, table.source.position
    for row in table.rows:
        text = table.value(row, "text")
        if len(text) > limit:
            raise too_long(f"The text in {table.place(row)}", text, limit)
        rows.append(row.cells)
        texts.append(text)
        characters += len(text)
        # Bytes read count too: the other columns may be far larger than the text.
        large = max(characters, (table.source.position - position) // 8) > BATCH_CHARACTERS
        if large or len(rows) == BATCH_ROWS:
            yield rows, texts
            rows, texts, characters, position = [], [], 0, table.source.position
    if rows:
        yield rows, texts
