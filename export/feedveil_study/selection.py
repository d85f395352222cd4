"""Three ways to rank features by how much they say about a two-class label."""

from collections.abc import Callable

import numpy as np
from scipy import sparse
from scipy.special import xlogy

# Features [rows, columns], labels of 0 and 1, and the rows' weights, which sum to 1.
Ranking = Callable[[sparse.csr_array, np.ndarray, np.ndarray], np.ndarray]


def _observed_and_expected(
    features: sparse.csr_array, labels: np.ndarray, weights: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Shares of the rows, as [has the feature or not, class, column]."""
    by_class = np.stack([weights * (labels == 0), weights * (labels == 1)])
    classes = by_class.sum(1, keepdims=True)
    present = by_class @ (features != 0)
    observed = np.stack([present, classes - present]).clip(0)
    return observed, (observed.sum(1, keepdims=True) * classes).clip(1e-300)


def information_gain(
    features: sparse.csr_array, labels: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """In bits, of whether a row has the feature."""
    observed, expected = _observed_and_expected(features, labels, weights)
    return xlogy(observed, observed / expected).sum((0, 1)) / np.log(2)


def chi_square(features: sparse.csr_array, labels: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Of the two-by-two table, divided by the number of rows."""
    observed, expected = _observed_and_expected(features, labels, weights)
    return ((observed - expected) ** 2 / expected).sum((0, 1))


def pearson(features: sparse.csr_array, labels: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The strength of the correlation with the feature's value, in either direction."""
    centred = labels - weights @ labels
    variances = weights @ features.power(2) - (weights @ features) ** 2
    spread = np.sqrt(variances.clip(1e-12) * (weights @ centred**2))
    return np.abs((weights * centred) @ features) / spread


RANKINGS: dict[str, Ranking] = {
    "information gain": information_gain,
    "chi-square": chi_square,
    "Pearson": pearson,
}


def best_columns(
    ranking: str,
    count: int,
    features: sparse.csr_array,
    labels: np.ndarray,
    weights: np.ndarray | None = None,
) -> np.ndarray:
    weights = np.ones(len(labels)) if weights is None else weights
    scores = RANKINGS[ranking](features, labels.astype(float), weights / weights.sum())
    return np.argsort(-scores, kind="stable")[:count]
