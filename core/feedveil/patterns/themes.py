"""What flagged messages are about: Bully-LDA's topics, with each one's category as its motive."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from feedveil.patterns.gibbs import Ids, Weights
from feedveil.patterns.message import Message, Person
from feedveil.patterns.rules import RECURRING_MESSAGES, REPEATED_MESSAGES
from feedveil.patterns.topics import Document, TopicModel
from feedveil.patterns.words import words_of

MIN_MESSAGES = 20
MOST_TOPICS = 12
WORDS_SHOWN = 6
SMALLEST_SHARE = 0.15
# The cosine of two topics' words past which they are one theme.
ALIKE = 0.5
# Large logs settle in fewer iterations, since each one brings more evidence.
WORD_DRAWS = 10_000_000
FEWEST_ITERATIONS = 30

Worded = tuple[Message, list[str]]


@dataclass(frozen=True)
class Theme:
    number: int
    words: list[str]
    # The commonest category of its messages.
    category: str | None
    messages: int


@dataclass(frozen=True)
class Share:
    theme: int
    share: float


@dataclass(frozen=True)
class Themes:
    # With the most messages first. Empty where there is too little to go on.
    found: list[Theme]
    of_sender: dict[Person, list[Share]]


def find_themes(
    messages: Sequence[Message], topics: int | None = None, iterations: int = 150
) -> Themes:
    worded = _with_shared_words(messages)
    if len(worded) < MIN_MESSAGES:
        return Themes([], {})
    topics = topics or min(MOST_TOPICS, round(len(worded) ** 0.5 * 0.8))
    by_topic = defaultdict(list)
    for topic, pair in zip(_main_topics(worded, topics, iterations), worded, strict=True):
        by_topic[topic].append(pair)
    themes: list[Theme] = []
    counts: dict[Person, Counter[int]] = defaultdict(Counter)
    for theirs in sorted(by_topic.values(), key=len, reverse=True):
        uses = Counter(word for _, words in theirs for word in words).most_common(WORDS_SHOWN)
        if words := [word for word, count in uses if count >= RECURRING_MESSAGES]:
            category = Counter(message.category for message, _ in theirs).most_common(1)[0][0]
            themes.append(Theme(len(themes) + 1, words, category, len(theirs)))
            for sender in filter(None, (message.sender for message, _ in theirs)):
                counts[sender][len(themes)] += 1
    sent = Counter(message.sender for message in messages)
    return Themes(themes, {sender: _shares(counts[sender], sent[sender]) for sender in counts})


def _with_shared_words(messages: Sequence[Message]) -> list[Worded]:
    """A word that only one message uses says nothing about a theme."""
    worded = [(message, words_of(message.text)) for message in messages]
    uses = Counter(word for _, words in worded for word in words)
    kept = ((message, [word for word in words if uses[word] > 1]) for message, words in worded)
    return [(message, words) for message, words in kept if words]


def _main_topics(worded: list[Worded], topics: int, iterations: int) -> list[int]:
    documents = [
        Document(words, message.sender or number, message.recipient, message.category or "")
        for number, (message, words) in enumerate(worded)
    ]
    size = sum(len(document.words) for document in documents)
    model = TopicModel(documents, topics, alpha=0.03, beta=0.05, gamma=0.1, coherent=True)
    model.fit(min(iterations, max(FEWEST_ITERATIONS, WORD_DRAWS // size)))
    document_of, topic_of = model.assignments()
    cells = document_of * topics + _merged(model.word_counts())[topic_of]
    counts = np.bincount(cells, minlength=len(documents) * topics).reshape(-1, topics)
    return counts.argmax(axis=1).tolist()


def _merged(word_counts: Weights) -> Ids:
    """Each topic's larger twin, or itself: with topics to spare, a theme is split by sender."""
    unit = word_counts / np.linalg.norm(word_counts, axis=1, keepdims=True).clip(1)
    twins = np.arange(len(unit))
    kept: list[int] = []
    for topic in np.argsort(-word_counts.sum(axis=1), kind="stable"):
        likeness = unit[kept] @ unit[topic]
        if likeness.max(initial=0) > ALIKE:
            twins[topic] = kept[likeness.argmax()]
        else:
            kept.append(topic)
    return twins


def _shares(counts: Counter[int], sent: int) -> list[Share]:
    least = max(REPEATED_MESSAGES, SMALLEST_SHARE * sent)
    return [Share(theme, round(n / sent, 3)) for theme, n in counts.most_common() if n >= least]
