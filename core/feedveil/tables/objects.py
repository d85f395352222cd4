"""JSON objects: one a line, or all in one array."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from feedveil.errors import FeedveilError
from feedveil.tables.limits import COST_OF_A_CELL, MAX_COLUMNS, MAX_ROW_CHARACTERS, take_sample
from feedveil.tables.source import Source
from feedveil.tables.table import Column, Row, Table

MAX_DEPTH = 100


def json_lines_table(source: Source, lines: Iterable[str], wanted: Sequence[Column]) -> Table:
    return _table(source, _one_a_line(source, lines), wanted)


def json_array_table(source: Source, lines: Iterable[str], wanted: Sequence[Column]) -> Table:
    return _table(source, _in_an_array(source, lines), wanted)


def _table(source: Source, rows: Iterator[Row], wanted: Sequence[Column]) -> Table:
    """The columns are the keys of the first rows."""
    sample = take_sample(rows, lambda row: row.size)
    columns = list(dict.fromkeys(key for row in sample for key in row.cells))
    if len(columns) > MAX_COLUMNS:
        raise FeedveilError(f"{source.name} has over {MAX_COLUMNS:,} different keys.")
    columns = columns if sample else [column.names[0] for column in wanted]
    found = {column.role: column.find(columns, source.name) for column in wanted}
    return Table(source, columns, found, chain(sample, rows))


def _one_a_line(source: Source, lines: Iterable[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                value, nested = _parse(line)
                cells = _as_object(value)
            except ValueError as error:
                cause = getattr(error, "msg", error)
                raise FeedveilError(
                    f"Line {number} of {source.name} is not a JSON object on one line ({cause})."
                ) from error
            yield Row(number, cells, len(line) + COST_OF_A_CELL * (nested + len(cells)))


def _in_an_array(source: Source, lines: Iterable[str]) -> Iterator[Row]:
    whole, characters = [], 0
    for line in lines:
        whole.append(line)
        if (characters := characters + len(line)) > MAX_ROW_CHARACTERS:
            raise FeedveilError(
                f"{source.name} is a JSON array of over {MAX_ROW_CHARACTERS:,} characters. "
                "Save it as JSON Lines, with one object a line."
            )
    try:
        values, _ = _parse("".join(whole))
        objects = list(map(_as_object, values))
    except ValueError as error:
        raise FeedveilError(f"{source.name} is not a JSON array of objects ({error}).") from error
    for number, cells in enumerate(objects, 1):
        yield Row(number, cells, characters // len(objects))


def _parse(text: str) -> tuple[Any, int]:
    """The value, and at most how many lists and objects it holds."""
    too_deep = f"it is nested over {MAX_DEPTH} deep"
    try:
        value = json.loads(text)
    except RecursionError:
        raise ValueError(too_deep) from None
    nested = text.count("[") + text.count("{")
    if nested > MAX_DEPTH and _depth(value) > MAX_DEPTH:
        raise ValueError(too_deep)
    return value, nested


def _as_object(value: object) -> dict[str, object]:
    if not isinstance(value, dict):
        raise ValueError(f"found a {type(value).__name__}")
    return value


def _depth(value: object) -> int:
    level, depth = [value], 0
    while level := [item for item in level if isinstance(item, dict | list)]:
        nested = (item.values() if isinstance(item, dict) else item for item in level)
        level, depth = list(chain.from_iterable(nested)), depth + 1
    return depth
