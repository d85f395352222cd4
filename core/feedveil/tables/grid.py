"""Finding the header among rows of cells, under any titles, and naming each cell."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from feedveil.errors import FeedveilError
from feedveil.tables.source import Source
from feedveil.tables.table import Column, Row, Table

Cells = list[str]
SAMPLE_ROWS = 60
MAX_TITLE_ROWS = 30


def _filled(cells: Cells) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def rank_headers(
    sample: list[Cells], wanted: Sequence[Column]
) -> list[tuple[bool, bool, int, int]]:
    """For each row that could be the header, best first: whether it has the wanted columns,
    whether the rows below fit it, its width, and its index negated."""
    ranks = []
    widest_above = 0
    for index, cells in enumerate(sample[:MAX_TITLE_ROWS]):
        filled = _filled(cells)
        # Under a row that is as wide as it and no title, a row is data, whatever it says.
        is_data = widest_above > 1 and filled <= widest_above and _filled(sample[index - 1])
        if filled and not (is_data and len(cells) == len(sample[index - 1])):
            below = [len(row) == len(cells) for row in sample[index + 1 :] if _filled(row)]
            fits = sum(below) >= 0.8 * len(below) if below else not widest_above
            named = all(column.matches(cells) for column in wanted)
            ranks.append((named, fits, len(cells) if filled > 1 else 1, -index))
        widest_above = max(widest_above, filled)
    return sorted(ranks, reverse=True)


def grid_table(
    source: Source, grid: Iterator[Cells], wanted: Sequence[Column], separator: str = ""
) -> Table:
    sample = list(islice(grid, SAMPLE_ROWS))
    ranks = rank_headers(sample, wanted)
    if not ranks:
        raise FeedveilError(f"{source.name} is empty: it has no header row.")
    index = -ranks[0][-1]
    header = [cell.strip() for cell in sample[index]]
    found = {column.role: column.find(header, source.name) for column in wanted}
    columns = _distinct(header)
    numbered = enumerate(chain(sample[index + 1 :], grid), index + 2)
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
    for number, cells in grid:
        if not "".join(cells).strip():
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
        yield Row(number, dict(zip(columns, cells, strict=False)))
