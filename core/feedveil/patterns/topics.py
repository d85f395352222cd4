"""Bully-LDA, and the two models that it extends. They differ in whose topics a word shares."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Literal, NamedTuple, Self

import numpy as np

from feedveil.patterns.gibbs import Counts, Ids, Weights, deal, draw, numbered, redraw_topics

# Its sender-and-recipient pair's and its motive's; its sender's; its own message's.
Kind = Literal["bully", "author", "plain"]
FOLD_IN_ROUNDS = 15
FOLD_IN_MESSAGES = 2000


class Document(NamedTuple):
    words: Sequence[str]
    sender: Hashable = None
    recipient: Hashable = None
    # Where it is None, each word's motive is sampled from those of its sender.
    motive: Hashable = None


class TopicModel:
    """The documents must hold at least one word. `alpha` and `beta` default to the paper's.

    `coherence` is a prior that also draws the words of one message towards the same topic, the more
    so the smaller it is. Without it, Bully-LDA cannot tell apart two topics that always come from
    the same senders with the same motive.
    """

    def __init__(
        self,
        documents: Sequence[Document],
        topics: int,
        kind: Kind = "bully",
        *,
        alpha: float = 1.0,
        beta: float = 0.01,
        gamma: float = 1.0,
        motives: int = 5,
        coherence: float | None = None,
        seed: int = 0,
    ) -> None:
        self.kind = kind
        self._random = np.random.default_rng(seed)
        words, self._word_numbers = numbered(word for each in documents for word in each.words)
        self.vocabulary = [str(word) for word in self._word_numbers]
        order, self._blocks = deal(len(words), topics)
        lengths = [len(each.words) for each in documents]
        self._size = len(documents)
        self._document_of = np.repeat(np.arange(self._size), lengths)[order]
        self._topics = self._random.integers(topics, size=len(words), dtype=np.intp)
        self._words = Counts(words[order], self._topics, (len(self.vocabulary), topics), beta)
        self._totals = self._words.table.sum(axis=0)
        owners, self._owner_numbers = numbered(
            range(self._size) if kind == "plain" else map(self._owner, documents)
        )
        shape = (len(self._owner_numbers), topics)
        self._owners = Counts(owners[self._document_of], self._topics, shape, alpha)
        self._contexts = [self._owners]
        if kind == "bully":
            self._motives = _Motives(
                documents, self._document_of, self._topics, topics, motives, gamma, self._random
            )
            self._contexts.append(self._motives.topics)
        if coherence:
            shape = (self._size, topics)
            self._contexts.insert(0, Counts(self._document_of, self._topics, shape, coherence))

    def _owner(self, document: Document) -> Hashable:
        return (document.sender, document.recipient) if self.kind == "bully" else document.sender

    def fit(self, iterations: int) -> Self:
        """Each iteration redraws every word once. It may be called again, to go on."""
        for block in self._blocks * iterations:
            redraw_topics(
                block, self._topics, self._words, self._totals, self._contexts, self._random
            )
            if self.kind == "bully":
                self._motives.redraw(block, self._topics[block], self._random)
        return self

    def topic_words(self) -> Weights:
        """Topics by vocabulary: each word's probability in each topic."""
        smoothed = self._words.table + self._words.prior
        return (smoothed / smoothed.sum(axis=0)).T

    def assignments(self) -> tuple[Ids, Ids]:
        """For every word fitted: its document, and its topic."""
        return self._document_of, self._topics

    def document_topics(self, documents: Sequence[Document]) -> Weights:
        """Documents by topics, for documents new or old. Each is read alone, and its motive is
        not read, so these can be a classifier's features."""
        starts = range(0, len(documents), FOLD_IN_MESSAGES)
        return np.vstack([self._fold_in(documents[n : n + FOLD_IN_MESSAGES]) for n in starts])

    def perplexity(self, documents: Sequence[Document], complete: bool = False) -> float:
        """Of held-out words, from their sender and recipient alone (the paper's equation 12).
        With `complete`, every other word is shown to the model and the rest are scored.
        Words outside the vocabulary are skipped."""
        shown = [each._replace(words=each.words[::2] if complete else ()) for each in documents]
        scored = [each.words[1::2] if complete else each.words for each in documents]
        rows, words = self._known(scored)
        chances = np.einsum(
            "ij,ij->i", self.document_topics(shown)[rows], self.topic_words().T[words]
        )
        return float(np.exp(-np.log(chances, dtype=np.float64).mean()))

    def _known(self, texts: Iterable[Sequence[str]]) -> tuple[Ids, Ids]:
        numbers = self._word_numbers
        found = [(n, numbers[w]) for n, text in enumerate(texts) for w in text if w in numbers]
        rows, words = np.array(found, np.intp).reshape(-1, 2).T
        return rows, words

    def _fold_in(self, documents: Sequence[Document]) -> Weights:
        expected = self._expected_topics(documents)
        prior = expected * self._owners.prior * len(self._totals)
        rows, words = self._known(each.words for each in documents)
        likelihood = self.topic_words().T[words]
        filled, starts = np.unique(rows, return_index=True)
        counts = prior.copy()
        for _ in range(FOLD_IN_ROUNDS if len(rows) else 0):
            weights = likelihood * counts[rows]
            weights /= weights.sum(axis=1, keepdims=True)
            counts[filled] = prior[filled] + np.add.reduceat(weights, starts)
        return counts / counts.sum(axis=1, keepdims=True)

    def _expected_topics(self, documents: Sequence[Document]) -> Weights:
        """Before a word is read. Strangers get the whole corpus's topics."""
        overall = (self._totals + 1) / (self._totals + 1).sum()
        if self.kind == "plain":
            return np.tile(overall, (len(documents), 1))
        owners = [self._owner_numbers.get(self._owner(each), -1) for each in documents]
        weights = np.vstack([self._owners.shares(), overall])[owners]
        if self.kind == "bully":
            weights *= self._motives.expected_topics([each.sender for each in documents])
            weights /= overall
        return weights / weights.sum(axis=1, keepdims=True)


class _Motives:
    """Each sender has a mix of motives, and each motive a mix of topics."""

    def __init__(
        self,
        documents: Sequence[Document],
        document_of: Ids,
        word_topics: Ids,
        topics: int,
        motives: int,
        gamma: float,
        random: np.random.Generator,
    ) -> None:
        given, numbers = numbered([None, *(each.motive for each in documents)])
        count = len(numbers) - 1 or motives
        of_word = given[1:][document_of] - 1
        self._unknown = of_word < 0
        of_word[self._unknown] = random.integers(count, size=int(self._unknown.sum()))
        senders, self._sender_numbers = numbered(each.sender for each in documents)
        shape = (len(self._sender_numbers), count)
        self._senders = Counts(senders[document_of], of_word, shape, gamma)
        self.topics = Counts(of_word, word_topics, (count, topics), gamma)

    def redraw(self, block: slice, word_topics: Ids, random: np.random.Generator) -> None:
        unknown = self._unknown[block]
        if not unknown.any():
            return
        old, table, prior = self.topics.rows[block], self.topics.table, self.topics.prior
        itself = np.eye(len(table), dtype=np.float32).take(old, axis=0)
        weights = self._senders.others(block, old)
        weights *= table.T.take(word_topics, axis=0) - itself + prior
        weights /= (table + prior).sum(axis=1) - itself
        new = np.where(unknown, draw(weights, random), old)
        senders = self._senders.rows[block]
        self._senders.move((senders, old), (senders, new))
        self.topics.move((old, word_topics), (new, word_topics))
        self.topics.rows[block] = new

    def expected_topics(self, senders: Sequence[Hashable]) -> Weights:
        overall = self._senders.table.sum(axis=0)
        mixes = np.vstack([self._senders.shares(), overall / overall.sum()])
        rows = [self._sender_numbers.get(sender, -1) for sender in senders]
        return mixes[rows] @ self.topics.shares()
