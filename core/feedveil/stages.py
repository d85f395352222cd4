"""From ids to scores: the first stage reads every text, and the second look the doubtful few.
docs/bundle.md sets out the same steps, which the extension follows too."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np

from feedveil.cuts import Cuts
from feedveil.packed import Packed, unpack

# Ids [batch, length] and what else the graph takes [batch, columns], to scores [batch, columns].
Model = Callable[[np.ndarray, np.ndarray], np.ndarray]
# Keeps a batch's activations in the processor's cache.
BATCH_TOKENS = 2048
# Of one text. A bully cannot stall the feed with a long one.
MOST_SECOND_LOOKS = 2


@dataclass
class Readings:
    """Windows and parts of texts, with the first stage's row for each."""

    ids: list[Packed]
    # For each, the number of its text.
    owners: np.ndarray
    rows: np.ndarray

    def only(self, chosen: np.ndarray) -> "Readings":
        return Readings(
            [self.ids[place] for place in chosen.tolist()], self.owners[chosen], self.rows[chosen]
        )

    def __add__(self, other: "Readings") -> "Readings":
        owners = np.concatenate([self.owners, other.owners])
        return Readings(self.ids + other.ids, owners, np.concatenate([self.rows, other.rows]))


@dataclass
class Stages:
    first: Model
    second: Model | None
    cuts: Cuts
    # Of the first stage's rows.
    width: int
    categories: int
    grave_columns: Sequence[int]
    sentence_floor: float
    second_look_from: float

    def score(self, texts: list[Packed], first_only: bool = False) -> np.ndarray:
        """A row for each text: the highest of its readings' rows."""
        whole = self.cuts.unbroken(texts)
        is_broken_up = self.cuts.broken_up.search
        if len(whole) == 1 and 0 < len(whole[0]) <= self.cuts.window:
            # A lone post needs no sorting and scattering.
            scores = self.first(_matrix(whole), np.array([[len(whole[0])]], np.float32))
            score = scores.item(0)
            is_doubtful = score >= self.sentence_floor or is_broken_up(texts[0])
            has_parts = is_doubtful and self.cuts.parts(texts[0])
            if not has_parts and (score < self.second_look_from or not self.second):
                return scores
            readings = Readings(whole, np.zeros(1, int), scores.copy())
        else:
            readings = self._windows(whole)
            scores = _highest(readings.owners, readings.rows, len(texts))
        doubtful = scores[:, 0] >= self.sentence_floor
        doubtful |= np.fromiter(map(bool, map(is_broken_up, texts)), bool, len(texts))
        parts = self._parts(np.flatnonzero(doubtful).tolist(), texts, whole)
        np.maximum.at(scores, parts.owners, parts.rows)
        if self.second and not first_only:
            near = readings.only(np.flatnonzero(readings.rows[:, 0] >= self.second_look_from))
            self._look_again(self.second, near + parts, scores)
        return scores

    def _read(self, ids: list[Packed], owners: np.ndarray, lengths: np.ndarray) -> Readings:
        if not ids:
            return Readings(ids, owners, np.zeros((0, self.width), np.float32))
        return Readings(ids, owners, run(self.first, ids, lengths.astype(np.float32)[:, None]))

    def _windows(self, whole: list[Packed]) -> Readings:
        window = self.cuts.window
        lengths = np.fromiter(map(len, whole), int, len(whole))
        short = np.flatnonzero((lengths > 0) & (lengths <= window))
        long = np.flatnonzero(lengths > window)
        cut = [self.cuts.windows(whole[row]) for row in long.tolist()]
        ids = [*map(whole.__getitem__, short.tolist()), *chain.from_iterable(cut)]
        owners = np.concatenate([short, long.repeat([*map(len, cut)])])
        return self._read(ids, owners, lengths[owners])

    def _parts(self, rows: list[int], texts: list[Packed], whole: list[Packed]) -> Readings:
        """Harmless words beside an attack lower its score, so a doubtful text is read again in
        parts. In a short text they may truly soften an insult, but never a threat."""
        window = self.cuts.window
        found = [(row, part) for row in rows for part in self.cuts.parts(texts[row])]
        ids, owners = [part for _, part in found], np.array([row for row, _ in found], int)
        sizes = np.array([(len(whole[row]), len(part)) for row, part in found]).reshape(-1, 2)
        is_long = sizes[:, 0] > window
        # A long text holds more sentences than windows, and each is a chance of a false alarm.
        parts = self._read(ids, owners, sizes[:, 0] * np.where(is_long, window / sizes[:, 1], 1))
        worst = parts.rows[:, 1 : 1 + self.categories].max(axis=1)
        return parts.only(np.flatnonzero(is_long | (self._gravity(parts) == worst)))

    def _gravity(self, readings: Readings) -> np.ndarray:
        return readings.rows[:, self.grave_columns].max(axis=1)

    def _look_again(self, second: Model, readings: Readings, scores: np.ndarray) -> None:
        """Its scores take the place of the first stage's."""
        first = readings.rows[:, 0]
        order = np.lexsort((-first - self._gravity(readings), readings.owners))
        order = order[first[order] >= self.second_look_from]
        owners = readings.owners[order]
        ranks = np.arange(len(order)) - owners.searchsorted(owners)
        chosen = readings.only(order[ranks < MOST_SECOND_LOOKS])
        if chosen.ids:
            rows = run(second, chosen.ids, chosen.rows)
            starts = np.flatnonzero(ranks[ranks < MOST_SECOND_LOOKS] == 0)
            scores[chosen.owners[starts], : rows.shape[1]] = np.maximum.reduceat(rows, starts)


def run(model: Model, ids: Sequence[Packed], beside: np.ndarray) -> np.ndarray:
    """Only ids of one length share a batch, so nothing is padded and no score depends on its
    neighbours."""
    if len(ids) == 1:
        return model(_matrix(ids), beside)
    lengths = np.fromiter(map(len, ids), int, len(ids))
    order = lengths.argsort()
    ordered, beside = [*map(ids.__getitem__, order.tolist())], beside[order]
    changes = (np.flatnonzero(np.diff(lengths[order])) + 1).tolist()
    found = []
    for start, end in pairwise([0, *changes, len(ids)]):
        size = max(1, BATCH_TOKENS // len(ordered[start]))
        for at in range(start, end, size):
            batch = slice(at, min(at + size, end))
            found.append(model(_matrix(ordered[batch]), beside[batch]))
    rows = np.concatenate(found)
    rows[order] = rows.copy()
    return rows


def _matrix(ids: Sequence[Packed]) -> np.ndarray:
    return np.frombuffer(unpack("".join(ids)), np.int32).reshape(len(ids), -1)


def _highest(owners: np.ndarray, rows: np.ndarray, texts: int) -> np.ndarray:
    """Each owner's rows lie together."""
    scores = np.zeros((texts, rows.shape[1]), np.float32)
    is_first = np.diff(owners, prepend=-1) != 0
    scores[owners[is_first]] = rows[is_first]
    np.maximum.at(scores, owners[~is_first], rows[~is_first])
    return scores
