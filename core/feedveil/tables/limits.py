"""How much of a file is held at once. docs/python.md lists the limits."""

from collections.abc import Callable, Iterator
from typing import TypeVar

Item = TypeVar("Item")

MAX_ROW_CHARACTERS = 2_000_000
# Excel's own limit.
MAX_COLUMNS = 16_384
# What a cell, list or object takes in memory beside its text, in characters.
COST_OF_A_CELL = 16
SAMPLE_ROWS = 200
SAMPLE_CHARACTERS = 1_000_000


def take_sample(rows: Iterator[Item], size: Callable[[Item], int]) -> list[Item]:
    """The first rows, and fewer of them if they are large."""
    sample: list[Item] = []
    total = 0
    for row in rows:
        sample.append(row)
        total += size(row)
        if len(sample) == SAMPLE_ROWS or total > SAMPLE_CHARACTERS:
            break
    return sample
