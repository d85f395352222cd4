"""The bundle's n-gram ensemble, with its columns selected or reweighted."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from feedveil_export.student.ensemble import Ids, NgramEnsemble
from feedveil_study.selection import best_columns


@dataclass(frozen=True)
class TrainingSet:
    """What the export fits its ensemble on."""

    ids: Ids
    labels: np.ndarray
    weights: np.ndarray
    pieces: int
    buckets: int


class RemappedEnsemble(NgramEnsemble):
    """Any linear map of the counts folds into the graph's table, so it costs no time there."""

    def __init__(self, pieces: int, buckets: int, mapping: sparse.csr_array) -> None:
        super().__init__(pieces, buckets)
        self.mapping = mapping

    def _counts(self, ids: Ids) -> sparse.csr_array:
        return sparse.csr_array(super()._counts(ids) @ self.mapping)


def fit_ensemble(training: TrainingSet, mapping: sparse.csr_array) -> NgramEnsemble:
    model = RemappedEnsemble(training.pieces, training.buckets, mapping)
    return model.fit(training.ids, training.labels, training.weights)


def unchanged(training: TrainingSet) -> sparse.csr_array:
    return sparse.eye_array(training.pieces + training.buckets, format="csr")


def selected(training: TrainingSet, ranking: str, share: float) -> sparse.csr_array:
    every = unchanged(training)
    counts = RemappedEnsemble(training.pieces, training.buckets, every)._counts(training.ids)
    kept = round(share * counts.shape[1])
    return every[:, best_columns(ranking, kept, counts, training.labels, training.weights)]


def reweighted(
    training: TrainingSet, doubled: Sequence[int], pooled: Sequence[Sequence[int]] = ()
) -> sparse.csr_array:
    """The `doubled` pieces count twice, and each `pooled` group adds a column that does too."""
    scale = np.ones(training.pieces + training.buckets)
    scale[list(doubled)] = 2
    groups = np.zeros((len(scale), len(pooled)))
    for column, group in enumerate(pooled):
        groups[list(group), column] = 2
    return sparse.hstack([sparse.diags_array(scale), sparse.csr_array(groups)], format="csr")
