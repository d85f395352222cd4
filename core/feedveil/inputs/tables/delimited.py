"""CSV, whatever its separator."""

import csv
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from feedveil.errors import FeedveilError
from feedveil.inputs.tables.columns import Column
from feedveil.inputs.tables.grid import SAMPLE_ROWS, Cells, Rank, best_header, grid_table
from feedveil.inputs.tables.source import MAX_ROW_CHARACTERS, Source
from feedveil.inputs.tables.table import Table

SEPARATORS = (",", ";", "\t", "|")

csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_CHARACTERS))


class Layout(NamedTuple):
    header: Rank
    separator: str
    # Typed by hand, with a space after each separator.
    spaced: bool


def best_layout(source: Source, wanted: Sequence[Column]) -> Layout:
    """The separator that gives the likeliest header."""
    layouts = []
    for separator in SEPARATORS:
        sample = _sample(source, separator, False)
        if header := best_header(sample, wanted):
            later_names = sample[header.row][1:]
            spaced = bool(later_names) and all(name.startswith(" ") for name in later_names)
            layouts.append(Layout(header, separator, spaced))
    no_header = Layout(Rank(False, False, 0, 0), SEPARATORS[0], False)
    return max(layouts, key=lambda layout: layout.header, default=no_header)


def delimited_table(source: Source, wanted: Sequence[Column]) -> Table:
    _, separator, spaced = best_layout(source, wanted)
    grid = _cells(source.name, source.lines(), separator, spaced, strict=True)
    return grid_table(source, _sample(source, separator, spaced), grid, wanted, separator)


def _sample(source: Source, separator: str, spaced: bool) -> list[Cells]:
    rows: list[Cells] = []
    with suppress(FeedveilError):
        grid = _cells("", iter(source.sample), separator, spaced, strict=separator == "\t")
        rows += islice(grid, SAMPLE_ROWS)
    return rows


def _cells(
    name: str, lines: Iterator[str], separator: str, spaced: bool, strict: bool
) -> Iterator[Cells]:
    """Strict, because an unclosed quote would otherwise swallow the rows after it."""
    row: list[str] = []
    again: deque[str] = deque()

    def feed() -> Iterator[str]:
        size = 0
        while line := again.popleft() if again else next(lines, ""):
            size = len(line) + (size if row else 0)
            row.append(line)
            # Quoted line breaks let one row run over any number of lines.
            if size > MAX_ROW_CHARACTERS:
                raise csv.Error(f"its row is over {MAX_ROW_CHARACTERS:,} characters")
            if separator == "\t" and len(row) > 1 and 0 < line.count("\t") == row[0].count("\t"):
                raise csv.Error("its quote runs into the next row")
            yield line

    number = 1
    while True:
        try:
            for cells in csv.reader(
                feed(), delimiter=separator, skipinitialspace=spaced, strict=strict
            ):
                number += len(row)
                row.clear()
                yield cells
            return
        except csv.Error as error:
            if separator != "\t":
                raise FeedveilError(
                    f"Line {number} of {name} is not valid CSV ({error}). Check its double quotes."
                ) from error
        # Most programs write TSV with no quoting at all, so this line's quotes are its own.
        again.extendleft(reversed(row[1:]))
        yield row[0].rstrip("\r\n").split("\t")
        row.clear()
