"""JSON objects: one a line, or all in one array."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

from feedveil.errors import FeedveilError
from feedveil.inputs.tables.columns import Column
from feedveil.inputs.tables.source import Source
from feedveil.inputs.tables.table import COST_OF_A_CELL, Row, Table

MAX_DEPTH = 100
MAX_ARRAY_CHARACTERS = 100_000_000


def json_table(source: Source, wanted: Sequence[Column]) -> Table:
    """The columns are the keys of an array's objects, or of the first lines."""
    sample: list[Row] = []
    if "".join(source.sample).lstrip().startswith("["):
        sample = _in_an_array(source)
        rows = iter(sample)
    else:
        # A bad line is reported when the reading gets there.
        with suppress(FeedveilError):
            sample += _one_a_line(source, source.sample)
        rows = _one_a_line(source, source.lines())
    columns = list(dict.fromkeys(key for row in sample for key in row.cells))
    columns = columns or [column.names[0] for column in wanted]
    return Table(source, columns, [row.cells for row in sample[:200]], rows, wanted)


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


def _in_an_array(source: Source) -> list[Row]:
    pieces, size = [], 0
    for piece in source.text():
        pieces.append(piece)
        if (size := size + len(piece)) > MAX_ARRAY_CHARACTERS:
            raise FeedveilError(
                f"{source.name} is a JSON array of over {MAX_ARRAY_CHARACTERS:,} characters. "
                "Save it as JSON Lines, with one object a line."
            )
    try:
        values, _ = _parse("".join(pieces))
        return [Row(n, _as_object(each), size // len(values)) for n, each in enumerate(values, 1)]
    except ValueError as error:
        raise FeedveilError(f"{source.name} is not a JSON array of objects ({error}).") from error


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
