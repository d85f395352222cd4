"""The paper's classifiers, each on the selected features."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import LinearSVC

from feedveil_study.ann_drl.features import Selected, describe
from feedveil_study.ann_drl.harmfulness import HarmfulnessIndex
from feedveil_study.ann_drl.networks import Ann, AnnDrl
from feedveil_study.data import SEED, Labelled
from feedveil_study.estimators import two_class_scores
from feedveil_study.harness import System

FEATURES_KEPT = 500
# The one that the paper prefers.
BEST_RANKING = "Pearson"
# The paper weights the classes, rather than resampling them.
CLASSIFIERS: dict[str, Any] = {
    "NB": MultinomialNB(fit_prior=False),
    "LR": LogisticRegression(class_weight="balanced", max_iter=1000),
    "RF": RandomForestClassifier(min_samples_leaf=3, class_weight="balanced", random_state=SEED),
    "SVM": LinearSVC(class_weight="balanced", random_state=SEED),
    "ANN": Ann(),
    "ANN-DRL": AnnDrl(),
    "Harmfulness index": HarmfulnessIndex(),
}


@dataclass(frozen=True)
class Fitted:
    selected: Selected
    classifier: Any

    def scores(self, texts: Sequence[str]) -> np.ndarray:
        return two_class_scores(self.classifier, self.selected.matrix([*map(describe, texts)]))


def _fit(classifier: Any, data: Labelled) -> Fitted:
    rows = [describe(text) for text in data.texts]
    selected = Selected(rows, data.labels, BEST_RANKING, FEATURES_KEPT)
    return Fitted(selected, deepcopy(classifier).fit(selected.matrix(rows), data.labels))


def systems() -> list[System]:
    return [
        System(name, partial(_fit, classifier), (BEST_RANKING, FEATURES_KEPT, classifier))
        for name, classifier in CLASSIFIERS.items()
    ]
