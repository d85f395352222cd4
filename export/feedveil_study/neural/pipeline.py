"""A system made of two scikit-learn parts: features of the text, and a classifier of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from imblearn.over_sampling import SMOTE
from sklearn.base import BaseEstimator, clone
from sklearn.feature_extraction.text import TfidfVectorizer

from feedveil_study.data import SEED, Labelled
from feedveil_study.estimators import two_class_scores
from feedveil_study.harness import System
from feedveil_study.neural.cleaning import stems

TF_IDF = TfidfVectorizer(analyzer=stems)


@dataclass(frozen=True)
class Fitted:
    features: BaseEstimator
    classifier: BaseEstimator

    def scores(self, texts: Sequence[str]) -> np.ndarray:
        return two_class_scores(self.classifier, self.features.transform(texts))


@dataclass(frozen=True)
class Pipeline:
    name: str
    features: BaseEstimator
    classifier: BaseEstimator
    smote: bool = False

    def rows(self, data: Labelled) -> tuple[BaseEstimator, np.ndarray, np.ndarray]:
        """The fitted features, then the rows and labels. SMOTE's follow the real ones."""
        features = clone(self.features)
        rows, labels = features.fit_transform(data.texts), data.labels
        if self.smote:
            rows, labels = SMOTE(random_state=SEED).fit_resample(rows, labels)
        return features, rows, labels

    def fit(self, train: Labelled) -> Fitted:
        features, rows, labels = self.rows(train)
        return Fitted(features, clone(self.classifier).fit(rows, labels))

    @property
    def settings(self) -> tuple[object, ...]:
        """Not the parts' own reprs, which are cut short and name functions by their address."""
        return self.smote, *(
            (type(part).__name__, {key: _named(value) for key, value in part.get_params().items()})
            for part in (self.features, self.classifier)
        )

    @property
    def system(self) -> System:
        return System(self.name, self.fit, self.settings)


def _named(value: object) -> object:
    return getattr(value, "__name__", value)
