"""CSV, whatever its separator."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from feedveil.errors import FeedveilError
from feedveil.tables.grid import Cells, Rank, best_header, grid_table, row_size
from feedveil.tables.limits import MAX_ROW_CHARACTERS, take_sample
from feedveil.tables.source import Source
from feedveil.tables.table import Column, Table

SEPARATORS = (",", ";", "\t", "|")

csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_CHARACTERS))


class Layout(NamedTuple):
    header: Rank
    separator: str
    # Typed by hand, with a space after each separator.
    spaced: bool


def best_layout(lines: list[str], wanted: Sequence[Column]) -> Layout:
    """The separator that gives the likeliest header."""
    layouts = []
    for separator in SEPARATORS:
        sample = take_sample(_until_invalid(csv.reader(lines, delimiter=separator)), row_size)
        if header := best_header(sample, wanted):
            later_names = sample[header.row][1:]
            spaced = bool(later_names) and all(name.startswith(" ") for name in later_names)
            layouts.append(Layout(header, separator, spaced))
    no_header = Layout(Rank(False, False, 0, 0), SEPARATORS[0], False)
    return max(layouts, key=lambda layout: layout.header, default=no_header)


def delimited_table(
    source: Source, lines: Iterable[str], layout: Layout, wanted: Sequence[Column]
) -> Table:
    return grid_table(source, _cells(source, lines, layout), wanted, layout.separator)


def _until_invalid(rows: Iterator[Cells]) -> Iterator[Cells]:
    with suppress(csv.Error):
        yield from rows


def _cells(source: Source, lines: Iterable[str], layout: Layout) -> Iterator[Cells]:
    start, characters = 1, 0

    def counted() -> Iterator[str]:
        nonlocal characters
        for line in lines:
            # Quoted line breaks let one row run over any number of lines.
            if (characters := characters + len(line)) > MAX_ROW_CHARACTERS:
                raise csv.Error(f"its row is over {MAX_ROW_CHARACTERS:,} characters")
            yield line

    # Strict, because an unclosed quote would otherwise swallow the rows after it.
    reader = csv.reader(
        counted(), delimiter=layout.separator, skipinitialspace=layout.spaced, strict=True
    )
    try:
        for cells in reader:
            yield cells
            start, characters = reader.line_num + 1, 0
    except csv.Error as error:
        raise FeedveilError(
            f"Line {start} of {source.name} is not valid CSV ({error}). Check its double quotes."
        ) from error
