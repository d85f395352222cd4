"""Measuring a model's margins on the validation rows of several sets, each counting equally."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from feedveil_export.evaluation import metrics


@dataclass(frozen=True)
class ValidationSets:
    labels: np.ndarray
    # For each row, the name of its set.
    sets: np.ndarray

    def blend(self, *inputs: np.ndarray) -> np.ndarray:
        """Logistic regression, as in the export. No row is scored by a blend that it helped fit."""
        _, places, sizes = np.unique(self.sets, return_inverse=True, return_counts=True)
        return cross_val_predict(
            LogisticRegression(C=0.01, max_iter=1000),
            np.column_stack(inputs),
            self.labels,
            cv=StratifiedKFold(5, shuffle=True, random_state=0),
            method="decision_function",
            params={"sample_weight": sizes.mean() / sizes[places]},
        )

    def mean_auc(self, scores: np.ndarray, names: Sequence[str]) -> np.ndarray:
        """The figure, then its resamples. Every call draws the same rows, so differences pair."""
        rows = [self.sets == name for name in names]
        return np.mean([metrics.resample(metrics.auc, self.labels[r], scores[r]) for r in rows], 0)
