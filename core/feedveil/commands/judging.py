"""Verdicts for a table of any length, in constant memory and in order."""

import sys
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager

from feedveil.bundle import Bundle
from feedveil.detector import Detector, Verdict, too_long
from feedveil.inputs.tables import Row, Table

BATCH_ROWS = 2048
BATCH_CHARACTERS = 500_000
# The other columns may be far larger than the text.
BATCH_SIZE = 4_000_000

Batch = tuple[list[Row], list[str]]
Judged = Generator[tuple[list[Row], list[Verdict]], None, None]


@contextmanager
def judged(table: Table, bundle: Bundle, strictness: str, *, progress: bool) -> Iterator[Judged]:
    """A batch at a time. `progress` asks for a bar, if standard error is a terminal."""
    batches = _judged(table, bundle, strictness)
    with closing(batches):
        if not (progress and sys.stderr.isatty()):
            yield batches
            return
        with closing(_with_progress(table, batches)) as shown:
            yield shown


def _judged(table: Table, bundle: Bundle, strictness: str) -> Judged:
    detector = Detector(bundle, strictness)
    for rows, texts in _batches(table, bundle.manifest.max_characters):
        yield rows, detector.predict(texts)


def _with_progress(table: Table, batches: Judged) -> Judged:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), redirect_stdout=False, transient=True) as bar:
        task, done = bar.add_task("Scanning", total=table.source.size), 0
        for rows, verdicts in batches:
            yield rows, verdicts
            done += len(rows)
            bar.update(task, completed=table.source.position, description=f"{done:,} rows")


def _batches(table: Table, limit: int) -> Iterator[Batch]:
    rows: list[Row] = []
    texts: list[str] = []
    characters = size = 0
    for row in table.rows:
        text = table.value(row, "text")
        if len(text) > limit:
            raise too_long(f"The text in {table.place(row)}", text, limit)
        rows.append(row)
        texts.append(text)
        characters += len(text)
        size += row.size
        if characters > BATCH_CHARACTERS or size > BATCH_SIZE or len(rows) == BATCH_ROWS:
            yield rows, texts
            rows, texts, characters, size = [], [], 0, 0
    if rows:
        yield rows, texts
