"""Finding the header among rows of cells, under any titles, and naming each cell."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from feedveil.errors import FeedveilError
from feedveil.tables.limits import COST_OF_A_CELL, MAX_COLUMNS, take_sample
from feedveil.tables.source import Source
from feedveil.tables.table import Column, Row, Table

Cells = list[str]
MAX_TITLE_ROWS = 30
ROWS_TO_FIT = 60


class Rank(NamedTuple):
    """How likely a row is to be the header. The greater is the likelier."""

    # It has the wanted columns.
    named: bool
    # The rows below are as wide as it.
    fits: bool
    width: int
    negated_row: int

    @property
    def row(self) -> int:
        return -self.negated_row


def row_size(cells: Cells) -> int:
    return sum(map(len, cells)) + COST_OF_A_CELL * len(cells)


def _filled(cells: Cells) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def best_header(sample: list[Cells], wanted: Sequence[Column]) -> Rank | None:
    sample = sample[:ROWS_TO_FIT]
    filled = list(map(_filled, sample))
    ranks = []
    widest_above = 0
    for index, cells in enumerate(sample[:MAX_TITLE_ROWS]):
        # Under a row that is as wide as it and no title, a row is data, whatever it says.
        is_data = widest_above > 1 and filled[index] <= widest_above and filled[index - 1]
        if filled[index] and not (is_data and len(cells) == len(sample[index - 1])):
            below = [
                len(sample[n]) == len(cells) for n in range(index + 1, len(sample)) if filled[n]
            ]
            fits = sum(below) >= 0.8 * len(below) if below else not widest_above
            named = all(column.matches(cells[:MAX_COLUMNS]) for column in wanted)
            ranks.append(Rank(named, fits, len(cells) if filled[index] > 1 else 1, -index))
        widest_above = max(widest_above, filled[index])
    return max(ranks, default=None)


def grid_table(
    source: Source, grid: Iterator[Cells], wanted: Sequence[Column], separator: str = ""
) -> Table:
    sample = take_sample(grid, row_size)
    rank = best_header(sample, wanted)
    if not rank:
        raise FeedveilError(f"{source.name} is empty: it has no header row.")
    if len(sample[rank.row]) > MAX_COLUMNS:
        raise FeedveilError(f"{source.name} has over {MAX_COLUMNS:,} columns.")
    header = [cell.strip() for cell in sample[rank.row]]
    found = {column.role: column.find(header, source.name) for column in wanted}
    columns = _distinct(header)
    numbered = enumerate(chain(sample[rank.row + 1 :], grid), rank.row + 2)
    return Table(source, columns, found, _rows(source, columns, numbered, separator))


def _distinct(header: Cells) -> list[str]:
    names: dict[str, None] = {}
    for number, name in enumerate(header, 1):
        name = name or f"column_{number}"
        while name in names:
            name = f"{name}_{number}"
        names[name] = None
    return list(names)


def _rows(
    source: Source, columns: list[str], grid: Iterable[tuple[int, Cells]], separator: str
) -> Iterator[Row]:
    width = len(columns)
    cost = COST_OF_A_CELL * width
    for number, cells in grid:
        joined = "".join(cells)
        # A table pasted from a chat brings its code fence along.
        if not joined.strip() or (cells == ["```"] and width > 1):
            continue
        if len(cells) < width:
            cells = cells + [""] * (width - len(cells))
        elif width == 1 and separator:
            # With one column, a spreadsheet has no reason to quote another locale's separator.
            cells = [separator.join(cells)]
        elif _filled(cells[width:]):
            raise FeedveilError(
                f"Row {number} of {source.name} has {len(cells)} cells, but the header has "
                f"{width}. A text with the separator in it must be in double quotes."
            )
        yield Row(number, dict(zip(columns, cells, strict=False)), len(joined) + cost)
