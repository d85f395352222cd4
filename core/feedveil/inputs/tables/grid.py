"""Finding the header among rows of cells, under any titles, and naming each cell."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from feedveil.errors import FeedveilError
from feedveil.inputs.tables.columns import MAX_COLUMNS, NUMBER, Column
from feedveil.inputs.tables.source import Source
from feedveil.inputs.tables.table import COST_OF_A_CELL, Row, Table

Cells = list[str]
MAX_TITLE_ROWS = 30
SAMPLE_ROWS = 60
_TOTAL = re.compile(r"\s*(?:grand |sub-?)?totals?:?\s*", re.IGNORECASE)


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


def _filled(cells: Cells) -> Cells:
    return [cell for cell in cells if cell.strip()]


def best_header(sample: list[Cells], wanted: Sequence[Column]) -> Rank | None:
    filled = [len(_filled(cells)) for cells in sample]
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
            named = all(each.optional or each.matches(cells[:MAX_COLUMNS]) for each in wanted)
            ranks.append(Rank(named, fits, len(cells) if filled[index] > 1 else 1, -index))
        widest_above = max(widest_above, filled[index])
    return max(ranks, default=None)


def grid_table(
    source: Source,
    sample: list[Cells],
    grid: Iterable[Cells],
    wanted: Sequence[Column],
    separator: str = "",
) -> Table:
    """`sample` is a copy of the first rows of `grid`."""
    if not (rank := best_header(sample, wanted)):
        raise FeedveilError(f"{source.name} is empty: it has no header row.")
    start, notes = rank.row + 1, []
    if titles := sum(bool(_filled(cells)) for cells in sample[: rank.row]):
        if rank.named and rank.width == 1 and _filled(sample[rank.row - 1]):
            raise FeedveilError(
                f"Row {start} of {source.name} may be a header or a post. If it is the header, "
                "delete the rows above it. If not, put a row that says 'text' at the top."
            )
        notes.append(f"The header is row {start}. Rows left out above it, as titles: {titles}.")
    columns = _distinct([cell.strip() for cell in sample[rank.row]])

    def rows(cells: Iterable[Cells], notes: list[str]) -> Iterator[Row]:
        numbered = islice(enumerate(cells, 1), start, None)
        return _rows(source, columns, numbered, separator, notes)

    first = []
    # A bad row is reported when the reading gets there.
    with suppress(FeedveilError):
        for row in rows(sample, []):
            first.append(row.cells)
    return Table(source, columns, first, rows(grid, notes), wanted, notes)


def _distinct(header: Cells) -> list[str]:
    names: dict[str, None] = {}
    for number, name in enumerate(header, 1):
        name = name or f"column_{number}"
        while name in names:
            name = f"{name}_{number}"
        names[name] = None
    return list(names)


def _rows(
    source: Source,
    columns: list[str],
    grid: Iterable[tuple[int, Cells]],
    separator: str,
    notes: list[str],
) -> Iterator[Row]:
    width = len(columns)
    for number, cells in grid:
        filled = _filled(cells)
        # A table pasted from a chat brings its code fence along.
        if not filled or (cells == ["```"] and width > 1):
            continue
        if width > 1 and _TOTAL.fullmatch(filled[0]) and all(map(_is_sum, filled[1:])):
            notes.append(f"Row {number} is a total, and was left out.")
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
        size = sum(map(len, filled)) + COST_OF_A_CELL * width
        yield Row(number, dict(zip(columns, cells, strict=False)), size)


def _is_sum(cell: str) -> bool:
    return cell.startswith("=") or bool(NUMBER.fullmatch(cell))
