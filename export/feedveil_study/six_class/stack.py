"""Our best six-class model: boosted trees over linear models, blended with the tuned encoder.

It reads the raw tweet. Hashtags, names, links and capitals, which the paper cleans away, are most
of what tells "other" bullying from none.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import softmax
from sklearn.base import BaseEstimator
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.feature_selection import chi2
from sklearn.metrics import log_loss
from sklearn.model_selection import cross_val_predict
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import LinearSVC

from feedveil_study.data import SEED, Labelled
from feedveil_study.six_class.data import fitting_and_validation
from feedveil_study.six_class.encoder import LINK, FineTuning, TunedEncoder
from feedveil_study.stages import timed_stage

TOKEN = r"[#@]?\w+|[^\w\s]"
SURFACE = [
    re.compile(pattern)
    for pattern in (
        *(r"(?s).", r"\S+", r"[A-Z]", r"\b[A-Z]{2,}\b", r"\d", r"[^\x00-\x7f]", r"\n", r"  "),
        *(r"#\w", r"@\w", r"^@", r"^RT\b", r"^[a-z]", r"http://", r"https://", r"&\w+;", r"\w$"),
        *(r"!", r"\?", r"\.", r"\.\.", r",", r"'", r"’", r'"', r"…", r"[\U0001f300-\U0001faff]"),
    )
]


@dataclass(frozen=True)
class Stack:
    tuning: FineTuning
    folds: int = 5
    keywords: int = 300
    rate: float = 0.1
    leaves: int = 15

    def fit(self, train: Labelled) -> "Blend":
        fitting, validation = fitting_and_validation(train)
        settings = (self.folds, self.keywords, self.rate, self.leaves, train.key)
        trees, by_trees = timed_stage(
            f"Boosted trees on {train.name}", settings, lambda: self.grow(fitting, validation)
        )
        encoder = self.tuning.fit(train)
        by_encoder = encoder.scores(validation.texts)
        share = min(
            np.linspace(0, 1, 11).tolist(),
            key=lambda share: log_loss(validation.labels, _blend(by_trees, by_encoder, share)),
        )
        return Blend(trees, encoder, share)

    def grow(self, fitting: Labelled, validation: Labelled) -> tuple["Trees", np.ndarray]:
        """The trees, and their scores for the validation rows, which only say when to stop."""
        features = TreeFeatures()
        labels = np.concatenate([fitting.labels, validation.labels])
        found = features.fit([*fitting.texts, *validation.texts], labels, self.folds, self.keywords)
        seen, held = np.split(found, [len(fitting)])
        boosted = HistGradientBoostingClassifier(
            learning_rate=self.rate,
            max_iter=400,
            max_leaf_nodes=self.leaves,
            min_samples_leaf=min(20, len(fitting) // 10),
            max_features=0.3,
            l2_regularization=5,
            early_stopping=True,
            random_state=SEED,
        ).fit(seen, fitting.labels, X_val=held, y_val=validation.labels)
        return Trees(features, boosted), boosted.predict_proba(held)


class TreeFeatures:
    """What the trees see of a text: linear models' predictions, its keywords and its surface."""

    def __init__(self) -> None:
        self.vectorisers = [
            TfidfVectorizer(token_pattern=TOKEN, ngram_range=(1, 2), min_df=2, sublinear_tf=True),
            TfidfVectorizer(
                analyzer="char_wb", ngram_range=(2, 5), min_df=3, sublinear_tf=True, lowercase=False
            ),
            CountVectorizer(token_pattern=TOKEN, binary=True),
        ]
        self.members = [
            (LinearSVC(C=0.3, tol=0.1, dual=True, random_state=SEED), "decision_function"),
            (LinearSVC(C=0.3, tol=0.1, dual=True, random_state=SEED), "decision_function"),
            (MultinomialNB(alpha=0.2), "predict_log_proba"),
        ]

    def fit(
        self, texts: Sequence[str], labels: np.ndarray, folds: int, keywords: int
    ) -> np.ndarray:
        """The features of these texts, each prediction from a model that had not seen the text."""
        matrices = [
            vectoriser.fit_transform(_without_addresses(texts)) for vectoriser in self.vectorisers
        ]
        self.keywords = np.argsort(-chi2(matrices[-1], labels)[0], kind="stable")[:keywords]
        predictions = []
        for (member, method), matrix in zip(self.members, matrices, strict=True):
            predictions.append(cross_val_predict(member, matrix, labels, cv=folds, method=method))
            member.fit(matrix, labels)
        return self._joined(texts, predictions, matrices[-1])

    def transform(self, texts: Sequence[str]) -> np.ndarray:
        matrices = [
            vectoriser.transform(_without_addresses(texts)) for vectoriser in self.vectorisers
        ]
        predictions = [
            getattr(member, method)(matrix)
            for (member, method), matrix in zip(self.members, matrices, strict=True)
        ]
        return self._joined(texts, predictions, matrices[-1])

    def _joined(
        self, texts: Sequence[str], predictions: list[np.ndarray], words: sparse.csr_matrix
    ) -> np.ndarray:
        surface = [[len(pattern.findall(text)) for pattern in SURFACE] for text in texts]
        return np.column_stack([*predictions, surface, words[:, self.keywords].toarray()])


@dataclass
class Trees:
    features: TreeFeatures
    boosted: BaseEstimator

    def scores(self, texts: Sequence[str]) -> np.ndarray:
        return self.boosted.predict_proba(self.features.transform(texts))


@dataclass
class Blend:
    trees: Trees
    encoder: TunedEncoder
    encoder_share: float

    def scores(self, texts: Sequence[str]) -> np.ndarray:
        return _blend(self.trees.scores(texts), self.encoder.scores(texts), self.encoder_share)


def _blend(by_trees: np.ndarray, by_encoder: np.ndarray, share: float) -> np.ndarray:
    logs = np.log(np.array([by_trees, by_encoder]) + 1e-9)
    return softmax((1 - share) * logs[0] + share * logs[1], axis=1)


def _without_addresses(texts: Sequence[str]) -> list[str]:
    return [LINK.sub(r"\1", text) for text in texts]
