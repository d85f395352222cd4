"""Training a system on one set of texts, and measuring it on another."""

import pickle
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

from feedveil_export.evaluation import metrics
from feedveil_study.data import Labelled
from feedveil_study.stages import timed_stage, with_costs


class Model(Protocol):
    """Its size is that of its pickle, so it holds all that scoring needs and no more."""

    def scores(self, texts: Sequence[str]) -> np.ndarray:
        """From raw text to [texts, classes]. A row's highest score is its verdict."""
        ...


@dataclass(frozen=True)
class System:
    name: str
    fit: Callable[[Labelled], Model]
    # Its repr keys the cache, with the name and the data: put here all that sways the result.
    settings: object = ()


@dataclass(frozen=True)
class Outcome:
    labels: np.ndarray
    scores: np.ndarray
    # Processor seconds. Training counts the stages that it shares with other systems.
    training_seconds: float = 0.0
    scoring_seconds: float = 0.0
    size_bytes: int = 0

    @property
    def verdicts(self) -> np.ndarray:
        return self.scores.argmax(1)

    @property
    def margins(self) -> np.ndarray:
        """With two classes, how far each text leans to the second."""
        return self.scores[:, 1] - self.scores[:, 0]

    @property
    def accuracy(self) -> float:
        return metrics.share(self.verdicts == self.labels)

    @property
    def auc(self) -> float:
        return metrics.auc(self.labels == 1, self.margins)

    @property
    def confusion(self) -> np.ndarray:
        """True classes down, verdicts across."""
        return confusion_matrix(self.labels, self.verdicts, labels=range(self.scores.shape[1]))

    def precision_recall_f1(self, average: str = "binary") -> tuple[float, float, float]:
        """Of the second class, or the "macro" or "weighted" mean of all."""
        return precision_recall_fscore_support(
            self.labels, self.verdicts, average=average, zero_division=0
        )[:3]


def measure(system: System, train: Labelled, test: Labelled) -> Outcome:
    def run() -> Outcome:
        model, costs = with_costs(lambda: system.fit(train))
        size = len(pickle.dumps(model))
        start = time.process_time()
        scores = np.asarray(model.scores(test.texts), float)
        return Outcome(test.labels, scores, sum(costs.values()), time.process_time() - start, size)

    settings = (system.settings, train.key, test.key)
    return timed_stage(f"{system.name} on {train.name}", settings, run)
