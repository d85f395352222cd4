"""CSV, whatever its separator."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from feedveil.errors import FeedveilError
from feedveil.tables.grid import SAMPLE_ROWS, Cells, grid_table, rank_headers
from feedveil.tables.source import MAX_LINE_CHARACTERS, Source
from feedveil.tables.table import Column, Table

SEPARATORS = (",", ";", "\t", "|")

csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))


def best_separator(lines: list[str], wanted: Sequence[Column]) -> tuple[str, tuple[int, ...]]:
    """The separator that gives the likeliest header, and that header's rank."""
    ranks = {}
    for separator in SEPARATORS:
        sample: list[Cells] = []
        with suppress(csv.Error):
            sample.extend(islice(csv.reader(lines, delimiter=separator), SAMPLE_ROWS))
        ranks[separator] = max(rank_headers(sample, wanted), default=(False, False, 0, 0))
    return max(ranks.items(), key=lambda item: item[1])


def delimited_table(
    source: Source, lines: Iterable[str], separator: str, wanted: Sequence[Column]
) -> Table:
    return grid_table(source, _cells(source, lines, separator), wanted, separator)


def _cells(source: Source, lines: Iterable[str], separator: str) -> Iterator[Cells]:
    # Strict, because an unclosed quote would otherwise swallow the rows after it.
    reader = csv.reader(lines, delimiter=separator, strict=True)
    start = 1
    try:
        for cells in reader:
            yield cells
            start = reader.line_num + 1
    except csv.Error as error:
        raise FeedveilError(
            f"Line {start} of {source.name} is not valid CSV ({error}). Check its double quotes."
        ) from error
