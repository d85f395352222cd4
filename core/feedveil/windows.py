"""Cutting long text into overlapping windows, and scoring it by its worst one."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

# Ids [batch, length] and the lengths of their whole texts [batch, 1], to scores [batch, columns].
Model = Callable[[np.ndarray, np.ndarray], np.ndarray]
# Keeps a batch's activations in the processor's cache.
BATCH_TOKENS = 1024


def window_starts(length: int, window: int, stride: int) -> list[int]:
    """The last window ends with the text, so it is full too."""
    return [*range(0, length - window, stride), max(length - window, 0)] if length else []


def score_windows(
    model: Model, encoded: Sequence[list[int]], window: int, stride: int, columns: int
) -> np.ndarray:
    """Each text's highest scores. Only windows of one length share a batch, so nothing is padded
    and no score depends on its neighbours."""
    by_length: dict[int, list[tuple[int, list[int], int]]] = defaultdict(list)
    for row, ids in enumerate(encoded):
        if len(ids) > window:
            starts = window_starts(len(ids), window, stride)
            by_length[window] += [(row, ids[start : start + window], len(ids)) for start in starts]
        elif ids:
            by_length[len(ids)].append((row, ids, len(ids)))

    scores = np.zeros((len(encoded), columns), np.float32)
    for length, windows in by_length.items():
        size = max(1, BATCH_TOKENS // length)
        for start in range(0, len(windows), size):
            rows, batch, lengths = zip(*windows[start : start + size], strict=True)
            found = model(np.array(batch, np.int32), np.array(lengths, np.float32)[:, None])
            if length < window:
                scores[rows, :] = found
            else:
                np.maximum.at(scores, np.array(rows), found)
    return scores
