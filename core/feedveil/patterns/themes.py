"""What flagged messages are about: Bully-LDA's topics, with each one's category as its motive."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from heapq import nlargest

import numpy as np

from feedveil.patterns.occurrence import Occurrence, Person
from feedveil.patterns.rules import RECURRING_MESSAGES, REPEATED_MESSAGES
from feedveil.patterns.topics import Document, TopicModel
from feedveil.patterns.words import words_of

MIN_MESSAGES = 20
MOST_TOPICS = 12
WORDS_SHOWN = 6
SMALLEST_SHARE = 0.15
# Large logs settle in fewer iterations, since each one brings more evidence.
WORD_DRAWS = 10_000_000
FEWEST_ITERATIONS = 30

Worded = tuple[Occurrence, list[str]]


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
    messages: Sequence[Occurrence], topics: int | None = None, iterations: int = 150
) -> Themes:
    worded = _with_shared_words(messages)
    if len(worded) < MIN_MESSAGES:
        return Themes([], {})
    topics = topics or min(MOST_TOPICS, round(len(worded) ** 0.5 * 0.8))
    everywhere = _uses(worded)
    themes: list[Theme] = []
    counts: dict[Person, Counter[int]] = defaultdict(Counter)
    for theirs in _merged(_by_topic(worded, topics, iterations), everywhere):
        if words := _typical_words(theirs, everywhere):
            category = Counter(message.category for message, _ in theirs).most_common(1)[0][0]
            themes.append(Theme(len(themes) + 1, words, category, len(theirs)))
            for sender in filter(None, (message.sender for message, _ in theirs)):
                counts[sender][len(themes)] += 1
    sent = Counter(message.sender for message in messages)
    return Themes(themes, {sender: _shares(counts[sender], sent[sender]) for sender in counts})


def _with_shared_words(messages: Sequence[Occurrence]) -> list[Worded]:
    """A word that only one message uses says nothing about a theme."""
    worded = [(message, words_of(message.text)) for message in messages]
    uses = _uses(worded)
    kept = ((message, [word for word in words if uses[word] > 1]) for message, words in worded)
    return [(message, words) for message, words in kept if words]


def _uses(worded: list[Worded]) -> Counter[str]:
    return Counter(word for _, words in worded for word in words)


def _by_topic(worded: list[Worded], topics: int, iterations: int) -> list[list[Worded]]:
    """Each message goes to the topic that holds most of its words."""
    documents = [
        Document(words, message.sender or number, message.recipient, message.category or "")
        for number, (message, words) in enumerate(worded)
    ]
    size = sum(len(document.words) for document in documents)
    model = TopicModel(documents, topics, coherence=0.1)
    model.fit(min(iterations, max(FEWEST_ITERATIONS, WORD_DRAWS // size)))
    document_of, topic_of = model.assignments()
    counts = np.bincount(document_of * topics + topic_of, minlength=len(documents) * topics)
    by_topic = defaultdict(list)
    for topic, pair in zip(counts.reshape(-1, topics).argmax(axis=1).tolist(), worded, strict=True):
        by_topic[topic].append(pair)
    return list(by_topic.values())


def _merged(topics: list[list[Worded]], everywhere: Counter[str]) -> list[list[Worded]]:
    """The largest first. With topics to spare, the sampler splits a theme, so those that share
    half of their words are joined."""
    kept: list[tuple[set[str], list[Worded]]] = []
    for theirs in sorted(topics, key=len, reverse=True):
        words = set(_typical_words(theirs, everywhere))
        twin = max(kept, key=lambda other: len(words & other[0]), default=None)
        if words and twin and len(words & twin[0]) >= len(words) / 2:
            twin[1].extend(theirs)
        else:
            kept.append((words, theirs))
    return sorted((theirs for _, theirs in kept), key=len, reverse=True)


def _typical_words(theirs: list[Worded], everywhere: Counter[str]) -> list[str]:
    """Those that are common in these messages, and less so in the rest."""
    uses = _uses(theirs)
    recurring = (word for word, count in uses.items() if count >= RECURRING_MESSAGES)
    return nlargest(WORDS_SHOWN, recurring, key=lambda word: uses[word] ** 2 / everywhere[word])


def _shares(counts: Counter[int], sent: int) -> list[Share]:
    least = max(REPEATED_MESSAGES, SMALLEST_SHARE * sent)
    return [Share(theme, round(n / sent, 3)) for theme, n in counts.most_common() if n >= least]
