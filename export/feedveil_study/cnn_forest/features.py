"""A text as one row of word vectors, which is the form that SMOTE needs."""

from collections.abc import Sequence

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from feedveil_study.neural.cleaning import stems
from feedveil_study.neural.word_vectors import SIZE, WordVectors, embedding

MAX_WORDS = 32


class MeanVector(TransformerMixin, BaseEstimator):
    """fastText builds a vector for a word that it has not seen. word2vec skips the word."""

    def __init__(self, vectors: WordVectors) -> None:
        self.vectors = vectors

    def fit(self, texts: Sequence[str], labels: object = None) -> "MeanVector":
        self.table_ = self.vectors.load()
        # The words share one direction, which would hide their signs from Bernoulli naive Bayes.
        self.centre_ = self._means(texts).mean(0)
        return self

    def transform(self, texts: Sequence[str]) -> np.ndarray:
        return self._means(texts) - self.centre_

    def _means(self, texts: Sequence[str]) -> np.ndarray:
        means = np.zeros((len(texts), SIZE), np.float32)
        for row, words in enumerate(map(stems, texts)):
            if words:
                means[row] = self.table_.get_mean_vector(words)
        return means


class VectorSequence(TransformerMixin, BaseEstimator):
    """The vectors of the first words, end to end, then zeros."""

    def __init__(self, vectors: WordVectors) -> None:
        self.vectors = vectors

    def fit(self, texts: Sequence[str], labels: object = None) -> "VectorSequence":
        self.vocabulary_, self.table_ = embedding(texts, self.vectors)
        return self

    def transform(self, texts: Sequence[str]) -> np.ndarray:
        rows = np.zeros((len(texts), MAX_WORDS, SIZE), np.float32)
        for row, text in zip(rows, texts, strict=True):
            ids = self.vocabulary_.ids(text, MAX_WORDS)
            row[: len(ids)] = self.table_[ids]
        return rows.reshape(len(texts), MAX_WORDS * SIZE)
