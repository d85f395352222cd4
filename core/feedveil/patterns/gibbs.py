"""Collapsed Gibbs sampling of each word's topic, in NumPy.

Words are redrawn a block at a time, each from the counts without itself. Those of one block do
not see each other's moves, as in Newman et al. 2009, "Distributed Algorithms for Topic Models".
So a block is a small share of the words, and a message's words fall in different blocks.
"""

from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Ids = NDArray[np.intp]
Weights = NDArray[np.float32]
Key = TypeVar("Key", bound=Hashable)

MIN_BLOCKS = 16
# A block's weights stay in the processor's cache.
MAX_BLOCK_CELLS = 100_000

_ONE = np.float32(1)
# A topic's size with a word, and without it.
_WITH_AND_WITHOUT = np.array([[0], [1]], np.float32)


def numbered(keys: Iterable[Key]) -> tuple[Ids, dict[Key, int]]:
    """Each key's number, in order of first appearance, and the table of them."""
    numbers: dict[Key, int] = {}
    return np.fromiter((numbers.setdefault(key, len(numbers)) for key in keys), np.intp), numbers


class Counts:
    """How many words have each value in each row, under a symmetric Dirichlet prior."""

    def __init__(self, rows: Ids, values: Ids, shape: tuple[int, int], prior: float) -> None:
        self.rows = rows
        self.prior = np.float32(prior)
        cells = np.bincount(rows * shape[1] + values, minlength=shape[0] * shape[1])
        self.table = cells.reshape(shape).astype(np.float32)

    def others(self, block: slice, values: Ids) -> Weights:
        """For each word of the block, its row with the prior and without the word itself."""
        weights = self.table.take(self.rows[block], axis=0)
        weights.reshape(-1)[np.arange(0, weights.size, weights.shape[1]) + values] -= 1
        weights += self.prior
        return weights

    def move(self, old: tuple[Ids, Ids], new: tuple[Ids, Ids]) -> None:
        """From some cells to others, each given as rows and values."""
        cells, width = self.table.reshape(-1), self.table.shape[1]
        np.subtract.at(cells, old[0] * width + old[1], _ONE)
        np.add.at(cells, new[0] * width + new[1], _ONE)

    def shares(self) -> Weights:
        smoothed = self.table + self.prior
        return smoothed / smoothed.sum(axis=1, keepdims=True)


def deal(words: int, topics: int) -> tuple[Ids, list[slice]]:
    """An order for the words, dealt round like cards, and the slice of it that is each block."""
    count = min(words, max(MIN_BLOCKS, words * topics // MAX_BLOCK_CELLS))
    hands = [np.arange(first, words, count) for first in range(count)]
    ends = np.cumsum([len(hand) for hand in hands]).tolist()
    blocks = [slice(end - len(hand), end) for hand, end in zip(hands, ends, strict=True)]
    return np.concatenate(hands), blocks


def draw(weights: Weights, random: np.random.Generator) -> Ids:
    """A column for each row, in proportion to its weight."""
    # Three times as fast as cumsum, which adds one number at a time.
    running = weights.T.copy()
    for before, column in pairwise(running):
        column += before
    points = running[-1] * random.random(len(weights), dtype=np.float32)
    return (running < points).sum(axis=0, dtype=np.int16).astype(np.intp)


def redraw_topics(
    block: slice,
    topics: Ids,
    words: Counts,
    totals: Weights,
    contexts: Sequence[Counts],
    random: np.random.Generator,
) -> None:
    """A topic's weight is the word's share of it, times its count in each of the word's contexts:
    equation 9 of the Bully-LDA paper. As printed, that rewards a topic's size once per context,
    and a few topics swallow the rest. So each context after the first is divided by that size."""
    old = topics[block]
    sizes = np.ones((2, len(totals)), np.float32)
    for counts in (words, *contexts[1:]):
        sizes *= totals - _WITH_AND_WITHOUT + counts.prior * len(counts.table)
    weights = words.others(block, old)
    weights /= sizes[0]
    weights[np.arange(len(old)), old] *= sizes[0].take(old) / sizes[1].take(old)
    for context in contexts:
        weights *= context.others(block, old)
    new = draw(weights, random)
    moved = (new != old).nonzero()[0]
    left, joined = old[moved], new[moved]
    for counts in (words, *contexts):
        rows = counts.rows[block][moved]
        counts.move((rows, left), (rows, joined))
    totals += np.bincount(joined, minlength=len(totals)) - np.bincount(left, minlength=len(totals))
    topics[block] = new
