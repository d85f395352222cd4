"""TF-IDF of token unigrams and bigrams, into logistic regression, naive Bayes and linear SVC."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import LinearSVC

Ids = Sequence[Sequence[int]] | np.ndarray
# Small enough that id * BIGRAM_FACTOR fits the graph's 32-bit integers.
BIGRAM_FACTOR = 40_009


class NgramEnsemble(BaseEstimator):
    """A unigram's column is its id. Bigrams are hashed into the columns after those."""

    def __init__(self, pieces: int, buckets: int, seed: int = 0) -> None:
        self.pieces = pieces
        self.buckets = buckets
        self.seed = seed

    def fit(self, ids: Ids, labels: np.ndarray, weights: np.ndarray) -> "NgramEnsemble":
        counts = self._counts(ids)
        self.tfidf_ = TfidfTransformer(norm=None).fit(counts)
        features = self._features(counts)
        self.regression_ = LogisticRegression(
            C=3, solver="liblinear", dual=True, tol=0.1, random_state=self.seed
        )
        self.bayes_ = MultinomialNB(alpha=0.1)
        self.svc_ = LinearSVC(C=0.2, dual=True, tol=0.1, random_state=self.seed)
        for model in (self.regression_, self.bayes_, self.svc_):
            model.fit(features, labels, sample_weight=weights)
        return self

    def transform(self, ids: Ids) -> np.ndarray:
        """The three models' margins."""
        features = self._features(self._counts(ids))
        bayes = np.diff(self.bayes_.predict_joint_log_proba(features))[:, 0]
        return np.column_stack(
            [
                self.regression_.decision_function(features),
                bayes,
                self.svc_.decision_function(features),
            ]
        )

    def linear_form(self) -> tuple[np.ndarray, np.ndarray]:
        """All three are linear: their weights [columns, 3] and intercepts [3]."""
        bayes = np.diff(self.bayes_.feature_log_prob_, axis=0)
        weights = np.vstack([self.regression_.coef_, bayes, self.svc_.coef_]).T
        prior = np.diff(self.bayes_.class_log_prior_)
        return weights, np.concatenate([self.regression_.intercept_, prior, self.svc_.intercept_])

    def _counts(self, ids: Ids) -> sparse.csr_array:
        flat = np.fromiter(chain.from_iterable(ids), np.int32)
        rows = np.repeat(np.arange(len(ids), dtype=np.int32), [len(row) for row in ids])
        inside = rows[:-1] == rows[1:]
        bigrams = self.pieces + (flat[:-1] * BIGRAM_FACTOR + flat[1:])[inside] % self.buckets
        places = (np.concatenate([rows, rows[1:][inside]]), np.concatenate([flat, bigrams]))
        shape = (len(ids), self.pieces + self.buckets)
        return sparse.csr_array((np.ones(len(places[0])), places), shape)

    def _features(self, counts: sparse.csr_array) -> sparse.csr_array:
        # The L2 norm, with each occurrence as its own term: the graph then needs no counting.
        norms = np.sqrt(counts @ self.tfidf_.idf_**2).clip(1e-9)
        return sparse.csr_array(sparse.diags_array(1 / norms) @ self.tfidf_.transform(counts))
