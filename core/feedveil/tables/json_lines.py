"""JSON Lines: one object a line."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from feedveil.errors import FeedveilError
from feedveil.tables.source import Source
from feedveil.tables.table import Column, Row, Table

# The columns are the keys of this many first rows.
SAMPLE_ROWS = 200
MAX_DEPTH = 100


def json_lines_table(source: Source, lines: Iterable[str], wanted: Sequence[Column]) -> Table:
    rows = _rows(source, lines)
    sample = list(islice(rows, SAMPLE_ROWS))
    columns = list(dict.fromkeys(key for row in sample for key in row.cells))
    columns = columns if sample else [column.names[0] for column in wanted]
    found = {column.role: column.find(columns, source.name) for column in wanted}
    return Table(source, columns, found, chain(sample, rows))


def _rows(source: Source, lines: Iterable[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                yield Row(number, _parse(line))
            except ValueError as error:
                cause = getattr(error, "msg", error)
                raise FeedveilError(
                    f"Line {number} of {source.name} is not a JSON object on one line ({cause})."
                ) from error


def _parse(line: str) -> dict[str, object]:
    too_deep = f"it is nested over {MAX_DEPTH} deep"
    try:
        value = json.loads(line)
    except RecursionError:
        raise ValueError(too_deep) from None
    if not isinstance(value, dict):
        raise ValueError(f"it is a {type(value).__name__}")
    if line.count("[") + line.count("{") > MAX_DEPTH and _depth(value) > MAX_DEPTH:
        raise ValueError(too_deep)
    return value


def _depth(value: object) -> int:
    level, depth = [value], 0
    while level := [item for item in level if isinstance(item, dict | list)]:
        nested = (item.values() if isinstance(item, dict) else item for item in level)
        level, depth = list(chain.from_iterable(nested)), depth + 1
    return depth
