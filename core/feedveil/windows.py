"""Cutting long text into overlapping windows and into sentences, and scoring it by the worst."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain

import numpy as np

from feedveil.bundle import Manifest
from feedveil.packed import Packed, pack, unpack

# Ids [batch, length] and the lengths of their whole texts [batch, 1], to scores [batch, columns].
Model = Callable[[np.ndarray, np.ndarray], np.ndarray]
# Keeps a batch's activations in the processor's cache.
BATCH_TOKENS = 2048


def window_starts(length: int, window: int, stride: int) -> list[int]:
    """The last window ends with the text, so it is full too."""
    return [*range(0, length - window, stride), max(length - window, 0)] if length else []


@dataclass(frozen=True)
class Cuts:
    """The fields are the manifest's."""

    window: int
    stride: int
    sentence_ends: Sequence[int] = ()
    sentence_floor: float = 0

    @classmethod
    def of(cls, manifest: Manifest) -> "Cuts":
        return cls(*(getattr(manifest, name) for name in cls.__annotations__))

    def windows(self, ids: Packed) -> list[Packed]:
        starts = window_starts(len(ids), self.window, self.stride)
        return [ids[start : start + self.window] for start in starts]

    def sentences(self, ids: Packed) -> list[Packed]:
        """Those that fit in a window."""
        found = self._sentence.findall(ids) if self.sentence_ends else []
        return [sentence for sentence in found if len(sentence) <= self.window]

    @cached_property
    def _sentence(self) -> re.Pattern[str]:
        ends = re.escape(pack(self.sentence_ends))
        return re.compile(f"[^{ends}]+[{ends}]*")


def score_windows(
    model: Model, encoded: Sequence[list[int]], cuts: Cuts, columns: int
) -> np.ndarray:
    """Each text's highest scores."""
    return score_packed(model, [*map(pack, encoded)], cuts, columns)


def score_packed(model: Model, texts: Sequence[Packed], cuts: Cuts, columns: int) -> np.ndarray:
    """Only ids of one length share a batch, so nothing is padded and no score depends on its
    neighbours."""
    window = cuts.window
    if len(texts) == 1 and texts[0]:
        # A lone post needs no sorting and scattering.
        windows = cuts.windows(texts[0])
        found = _run(model, windows, [len(texts[0])] * len(windows))
        if len(windows) == 1:
            return found
        return _with_sentences(model, texts, found.max(axis=0, keepdims=True), cuts)

    rows_by_length: dict[int, list[int]] = defaultdict(list)
    for row, length in enumerate(map(len, texts)):
        rows_by_length[length if length <= window else window + 1].append(row)
    rows_by_length.pop(0, None)
    scores = np.zeros((len(texts), columns), np.float32)
    if rows := rows_by_length.pop(window + 1, None):
        long = [texts[row] for row in rows]
        cut = [*map(cuts.windows, long)]
        lengths = [len(ids) for ids, windows in zip(long, cut, strict=True) for _ in windows]
        found = _run(model, [*chain.from_iterable(cut)], lengths)
        worst = np.maximum.reduceat(found, [0, *accumulate(map(len, cut[:-1]))])
        scores[rows] = _with_sentences(model, long, worst, cuts)
    for length, rows in rows_by_length.items():
        scores[rows] = _run(model, [texts[row] for row in rows], [length] * len(rows))
    return scores


def _with_sentences(
    model: Model, texts: Sequence[Packed], scores: np.ndarray, cuts: Cuts
) -> np.ndarray:
    """Harmless words beside an attack lower its score, so a doubtful text is read again, a
    sentence at a time."""
    by_length: dict[int, list[tuple[int, Packed]]] = defaultdict(list)
    for row, score in enumerate(scores[:, 0].tolist()):
        if score >= cuts.sentence_floor:
            for sentence in cuts.sentences(texts[row]):
                by_length[len(sentence)].append((row, sentence))
    rows: list[int] = []
    found = []
    for length, group in by_length.items():
        rows += (row for row, _ in group)
        # A text holds more sentences than windows, and each is a chance of a false alarm.
        lengths = [len(texts[row]) * cuts.window / length for row, _ in group]
        found.append(_run(model, [sentence for _, sentence in group], lengths))
    if found:
        np.maximum.at(scores, rows, np.concatenate(found))
    return scores


def _run(model: Model, windows: list[Packed], text_lengths: Sequence[float]) -> np.ndarray:
    size = max(1, BATCH_TOKENS // len(windows[0]))
    if len(windows) > size:
        batches = (slice(start, start + size) for start in range(0, len(windows), size))
        return np.vstack([_run(model, windows[batch], text_lengths[batch]) for batch in batches])
    ids = np.frombuffer(unpack("".join(windows)), np.int32).reshape(len(windows), -1)
    return model(ids, np.array(text_lengths, np.float32).reshape(-1, 1))
