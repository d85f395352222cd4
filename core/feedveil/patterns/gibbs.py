"""Collapsed Gibbs sampling of each word's topic, in NumPy.

Words are redrawn a block at a time, each from the counts without itself. Those of one block do
not see each other's moves, as in Newman et al. 2009, "Distributed Algorithms for Topic Models".
So a block is a small share of the words, and a message's words fall in different blocks.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Ids = NDArray[np.intp]
Weights = NDArray[np.float32]

MIN_BLOCKS = 16
# A block's weights stay in the processor's cache.
MAX_BLOCK_CELLS = 100_000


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

    def add(self, rows: Ids, values: Ids, count: int) -> None:
        np.add.at(self.table.reshape(-1), rows * self.table.shape[1] + values, np.float32(count))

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
    """A column for each row, in proportion to its weight. Overwrites the weights."""
    running = np.cumsum(weights, axis=1, out=weights)
    points = running[:, -1] * random.random(len(running), dtype=np.float32)
    return (running >= points[:, None]).argmax(axis=1)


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
    extra = [counts.prior * len(counts.table) for counts in (words, *contexts[1:])]
    sizes, without_one = (np.prod([totals - n + more for more in extra], axis=0) for n in (0, 1))
    weights = words.others(block, old)
    weights /= sizes
    weights[np.arange(len(old)), old] *= sizes[old] / without_one[old]
    for context in contexts:
        weights *= context.others(block, old)
    new = draw(weights, random)
    for counts in (words, *contexts):
        counts.add(counts.rows[block], old, -1)
        counts.add(counts.rows[block], new, 1)
    totals += np.bincount(new, minlength=len(totals)) - np.bincount(old, minlength=len(totals))
    topics[block] = new
