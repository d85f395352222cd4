"""Figures, with 95% bootstrap intervals."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.stats import rankdata

RESAMPLES = 200


class Figure(NamedTuple):
    value: float
    low: float
    high: float


def auc(labels: np.ndarray, scores: np.ndarray) -> float:
    """By ranks, which is quick enough to bootstrap."""
    attacks, harmless = labels.sum(), (~labels).sum()
    if not attacks or not harmless:
        return float("nan")
    return float((rankdata(scores)[labels].mean() - (attacks + 1) / 2) / harmless)


def recall_at_false_alarms(labels: np.ndarray, scores: np.ndarray, share: float = 0.05) -> float:
    if labels.all() or not labels.any():
        return float("nan")
    return float((scores[labels] > np.quantile(scores[~labels], 1 - share)).mean())


def share(marks: np.ndarray) -> float:
    return float(marks.mean()) if len(marks) else float("nan")


def resample(statistic: Callable[..., float], *columns: np.ndarray, seed: int = 0) -> np.ndarray:
    """The statistic itself, then its value on each resample of the rows."""
    size = len(columns[0])
    draws = np.random.default_rng(seed).integers(max(size, 1), size=(RESAMPLES, size))
    return np.array(
        [statistic(*(column[rows] for column in columns)) for rows in [slice(None), *draws]]
    )


def figure(resampled: np.ndarray) -> Figure:
    usable = resampled[1:][np.isfinite(resampled[1:])]
    low, high = np.quantile(usable, [0.025, 0.975]) if len(usable) else (np.nan, np.nan)
    return Figure(float(resampled[0]), float(low), float(high))


def rate(marks: np.ndarray) -> Figure:
    return figure(resample(share, marks))
