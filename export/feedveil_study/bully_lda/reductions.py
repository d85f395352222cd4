"""The paper's four ways to reduce a message to a few features."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.decomposition import PCA
from sklearn.feature_extraction.text import TfidfVectorizer

from feedveil.patterns.topics import Document, Kind, TopicModel
from feedveil_export.support.cache import digest
from feedveil_study.data import SEED
from feedveil_study.stages import timed_stage

ITERATIONS = 100
# With the paper's prior of 1, the prior would outweigh the few words of a post.
SHORT_TEXT_ALPHA = 0.1


def fit_topics(
    documents: Sequence[Document], labels: np.ndarray, topics: int, kind: Kind, alpha: float
) -> TopicModel:
    """A message's label is its motive. Each unknown sender is a different person."""
    known = [
        Document(words, row if sender is None else sender, recipient, int(label))
        for row, ((words, sender, recipient, _), label) in enumerate(
            zip(documents, labels, strict=True)
        )
    ]
    return timed_stage(
        f"{topics} {kind} topics",
        (digest(known), alpha, ITERATIONS),
        lambda: TopicModel(known, topics, kind, alpha=alpha, seed=SEED).fit(ITERATIONS),
    )


def _words(document: Document) -> Sequence[str]:
    return document.words


class Reduction(TransformerMixin, BaseEstimator):
    def __init__(self, size: int) -> None:
        self.size = size


class FrequentWords(Reduction):
    """TF-IDF of the words that are in most documents (DF)."""

    def fit(self, documents: Sequence[Document], labels: np.ndarray) -> Self:
        words = self._ranked(documents, labels)[: self.size]
        self.tfidf_ = TfidfVectorizer(analyzer=_words, vocabulary=words).fit(documents)
        return self

    def _ranked(self, documents: Sequence[Document], labels: np.ndarray) -> list[str]:
        counts = Counter(word for each in documents for word in dict.fromkeys(each.words))
        return [word for word, _ in counts.most_common()]

    def transform(self, documents: Sequence[Document]) -> Any:
        return self.tfidf_.transform(documents)


class TopicWords(FrequentWords):
    """TF-IDF of the likeliest words under the topics of the bullying messages."""

    def __init__(self, size: int, kind: Kind, topics: int) -> None:
        super().__init__(size)
        self.kind = kind
        self.topics = topics

    def _ranked(self, documents: Sequence[Document], labels: np.ndarray) -> list[str]:
        model = fit_topics(documents, labels, self.topics, self.kind, SHORT_TEXT_ALPHA)
        mix = model.document_topics([*compress(documents, labels)]).mean(0)
        order = np.argsort(-(mix @ model.topic_words()), kind="stable")
        return [model.vocabulary[word] for word in order]


class Components(Reduction):
    """The principal components of TF-IDF."""

    def fit(self, documents: Sequence[Document], labels: np.ndarray) -> Self:
        self.tfidf_ = TfidfVectorizer(analyzer=_words, dtype=np.float32)
        matrix = self.tfidf_.fit_transform(documents)
        self.pca_ = PCA(min(self.size, min(matrix.shape) - 1), random_state=SEED).fit(matrix)
        return self

    def transform(self, documents: Sequence[Document]) -> np.ndarray:
        return self.pca_.transform(self.tfidf_.transform(documents))


class TopicShares(Reduction):
    def __init__(self, size: int, kind: Kind) -> None:
        super().__init__(size)
        self.kind = kind

    def fit(self, documents: Sequence[Document], labels: np.ndarray) -> Self:
        self.model_ = fit_topics(documents, labels, self.size, self.kind, SHORT_TEXT_ALPHA)
        return self

    def transform(self, documents: Sequence[Document]) -> np.ndarray:
        # From the words alone. A pair's topics hold the labels of its training messages, so an SVM
        # would learn to read those, and find nothing of the kind in a new message.
        return self.model_.document_topics([Document(each.words) for each in documents])
