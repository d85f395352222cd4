"""scikit-learn's classifiers as systems of the harness."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.ensemble import VotingClassifier
from sklearn.pipeline import Pipeline

from feedveil_study.harness import System


def two_class_scores(estimator: Any, inputs: Any) -> np.ndarray:
    if isinstance(estimator, Pipeline):
        return two_class_scores(estimator[-1], estimator[:-1].transform(inputs))
    if hasattr(estimator, "predict_proba"):
        return estimator.predict_proba(inputs)
    if isinstance(estimator, VotingClassifier):
        return from_margins(estimator.transform(inputs).mean(1) - 0.5)
    return from_margins(estimator.decision_function(inputs))


def from_margins(margins: np.ndarray) -> np.ndarray:
    return np.column_stack([np.zeros(len(margins)), margins])


@dataclass(frozen=True)
class Fitted:
    pipeline: Pipeline

    def scores(self, texts: Sequence[str]) -> np.ndarray:
        return two_class_scores(self.pipeline, texts)


def text_system(name: str, build: Callable[[], Pipeline], settings: object) -> System:
    return System(name, lambda data: Fitted(build().fit(data.texts, data.labels)), settings)
