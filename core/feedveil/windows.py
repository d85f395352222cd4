"""Cutting long text into overlapping windows, and scoring it by its worst one."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import accumulate, chain

import numpy as np

from feedveil.packed import Packed, pack, unpack

# Ids [batch, length] and the lengths of their whole texts [batch, 1], to scores [batch, columns].
Model = Callable[[np.ndarray, np.ndarray], np.ndarray]
# Keeps a batch's activations in the processor's cache.
BATCH_TOKENS = 2048


def window_starts(length: int, window: int, stride: int) -> list[int]:
    """The last window ends with the text, so it is full too."""
    return [*range(0, length - window, stride), max(length - window, 0)] if length else []


def score_windows(
    model: Model, encoded: Sequence[list[int]], window: int, stride: int, columns: int
) -> np.ndarray:
    """Each text's highest scores."""
    return score_packed(model, [*map(pack, encoded)], window, stride, columns)


def score_packed(
    model: Model, texts: Sequence[Packed], window: int, stride: int, columns: int
) -> np.ndarray:
    """Only windows of one length share a batch, so nothing is padded and no score depends on its
    neighbours."""
    if len(texts) == 1 and texts[0]:
        # A lone post needs no sorting and scattering.
        windows = _cut(texts[0], window, stride)
        found = _run(model, windows, [len(texts[0])] * len(windows))
        return found if len(windows) == 1 else found.max(axis=0, keepdims=True)

    rows_by_length: dict[int, list[int]] = defaultdict(list)
    for row, length in enumerate(map(len, texts)):
        rows_by_length[length if length <= window else window + 1].append(row)
    rows_by_length.pop(0, None)
    scores = np.zeros((len(texts), columns), np.float32)
    if long := rows_by_length.pop(window + 1, None):
        cut = [_cut(texts[row], window, stride) for row in long]
        lengths = [len(texts[row]) for row, windows in zip(long, cut, strict=True) for _ in windows]
        found = _run(model, [*chain.from_iterable(cut)], lengths)
        scores[long] = np.maximum.reduceat(found, [0, *accumulate(map(len, cut[:-1]))])
    for length, rows in rows_by_length.items():
        scores[rows] = _run(model, [texts[row] for row in rows], [length] * len(rows))
    return scores


def _cut(ids: Packed, window: int, stride: int) -> list[Packed]:
    return [ids[start : start + window] for start in window_starts(len(ids), window, stride)]


def _run(model: Model, windows: list[Packed], text_lengths: list[int]) -> np.ndarray:
    size = max(1, BATCH_TOKENS // len(windows[0]))
    if len(windows) > size:
        batches = (slice(start, start + size) for start in range(0, len(windows), size))
        return np.vstack([_run(model, windows[batch], text_lengths[batch]) for batch in batches])
    ids = np.frombuffer(unpack("".join(windows)), np.int32).reshape(len(windows), -1)
    return model(ids, np.array(text_lengths, np.float32).reshape(-1, 1))
