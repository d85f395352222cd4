"""Batches of equal length, so that no model spends time on padding or is swayed by it."""

from collections.abc import Sequence

import numpy as np


def batches_by_length(
    lengths: Sequence[int] | np.ndarray,
    max_tokens: int,
    max_rows: int = 1024,
    shuffle: np.random.Generator | None = None,
) -> list[np.ndarray]:
    """Row numbers, a batch at a time. Rows of no length are left out."""
    lengths = np.asarray(lengths)
    batches: list[np.ndarray] = []
    for length in np.unique(lengths[lengths > 0]):
        rows = np.flatnonzero(lengths == length)
        size = min(max_rows, max(1, max_tokens // length))
        batches += np.array_split(
            shuffle.permutation(rows) if shuffle else rows, -(-len(rows) // size)
        )
    return [batches[i] for i in shuffle.permutation(len(batches))] if shuffle else batches
