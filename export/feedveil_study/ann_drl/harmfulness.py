"""The harmfulness index: from 0 to 1, by the weights of a text's selected features."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse
from scipy.special import expit


@dataclass
class HarmfulnessIndex:
    def fit(self, features: sparse.csr_array, labels: np.ndarray) -> Self:
        """A feature's weight is the log of how much commoner it is in bullying than elsewhere."""
        harmless, bullying = (
            ((features[labels == label] != 0).sum(0) + 1) / ((labels == label).sum() + 2)
            for label in (0, 1)
        )
        self.weights = np.log(bullying / harmless)
        # Most texts have a few features that lean to bullying: 0.5 lies midway between the classes.
        leaning = self._leaning(features)
        self.middle = (leaning[labels == 0].mean() + leaning[labels == 1].mean()) / 2
        return self

    def _leaning(self, features: sparse.csr_array) -> np.ndarray:
        present = features != 0
        return present @ self.weights / np.sqrt(present.sum(1).clip(1))

    def index(self, features: sparse.csr_array) -> np.ndarray:
        return expit(self._leaning(features) - self.middle)

    def decision_function(self, features: sparse.csr_array) -> np.ndarray:
        return self.index(features) - 0.5
