"""All the examples, with nothing held out, or a near copy of it, left in training."""

import inspect
import math
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from feedveil_export.cache import digest, stage
from feedveil_export.datasets import SOURCES, read_source
from feedveil_export.datasets.catalog import CATALOG
from feedveil_export.example import Example, Split, opening
from feedveil_export.swaps import GROUP_WORDS
from feedveil_export.tokenizer import normaliser
from feedveil_export.written import read_written

# The share of words that two texts have in common, from which they are near copies.
NEAR_COPY = 0.75
_MENTION_OR_LINK = re.compile(r"(?<!\w)@\w+|https?://\S+|\bURL\b")
_WORD = re.compile(r"\w+|[^\x00-\x7f]")
_normaliser = cache(normaliser.build_normaliser)


@dataclass
class Corpus:
    train: list[Example]
    validation: list[Example]
    test: list[Example]


def copy_key(text: str) -> str:
    """Equal for texts that differ only in case, punctuation, disguise, mentions or links."""
    words = _WORD.findall(_normaliser()(_MENTION_OR_LINK.sub(" ", opening(text))))
    return " ".join(words) or text


def copy_keys(texts: Sequence[str]) -> list[str]:
    key = digest(texts, normaliser.normaliser_steps(), inspect.getsource(copy_key))
    return stage("keys", key, lambda: [copy_key(text) for text in texts])


class NearCopies:
    """Finds copies of held-out texts, even with a word changed or another group named."""

    def __init__(self, keys: Iterable[str]) -> None:
        self._held = list({self._words(key) for key in keys})
        self._frequency = Counter(word for words in self._held for word in words)
        self._index: dict[str, dict[int, list[frozenset[str]]]] = {}
        for words in self._held:
            for word in self._rarest(words):
                self._index.setdefault(word, {}).setdefault(len(words), []).append(words)

    def __contains__(self, key: str) -> bool:
        words = self._words(key)
        known = len(self._frequency.keys() & words)
        for word in self._rarest(words):
            for size, others in self._index.get(word, {}).items():
                needed = NEAR_COPY * (len(words) + size) / (1 + NEAR_COPY) - 1e-9
                if needed <= min(size, known) and any(len(words & o) >= needed for o in others):
                    return True
        return False

    @staticmethod
    def _words(key: str) -> frozenset[str]:
        return frozenset("GROUP" if word in GROUP_WORDS else word for word in key.split()) - {
            "people"
        }

    def _rarest(self, words: frozenset[str]) -> list[str]:
        """Two near copies must share one of these (prefix filtering)."""
        ordered = sorted(words, key=lambda word: (self._frequency.get(word, 0), word))
        return ordered[: len(words) - math.ceil(NEAR_COPY * len(words)) + 1]


def split_examples(examples: Sequence[Example]) -> Corpus:
    keys = [
        key
        for _, source in groupby(examples, lambda example: example.source)
        for key in copy_keys([example.text for example in source])
    ]

    def of(split: Split) -> Iterator[tuple[str, Example]]:
        return ((key, e) for key, e in zip(keys, examples, strict=True) if e.split == split)

    def distinct(keyed: Iterable[tuple[str, Example]], held: NearCopies) -> dict[str, Example]:
        first: dict[str, Example] = {}
        # A labelled copy is worth more than an unlabelled one.
        for key, example in sorted(keyed, key=lambda pair: pair[1].label is None):
            first.setdefault(key, example)
        return {key: example for key, example in first.items() if key not in held}

    # A test set stays as published, less its exact repeats.
    test: dict[tuple[str, str, str], Example] = {}
    for example in examples:
        if example.split == "test":
            test.setdefault((example.source, example.kind, example.text), example)
    test_keys = [key for key, _ in of("test")]
    validation = distinct(of("validation"), NearCopies(test_keys))
    train = distinct(of("train"), NearCopies([*test_keys, *validation]))
    return Corpus(list(train.values()), list(validation.values()), list(test.values()))


def sources_with_closed_licences() -> list[str]:
    return [name for name in SOURCES if not CATALOG[name].open]


def load_corpus(own: Sequence[Example] = (), leave_out: Sequence[str] = ()) -> Corpus:
    """A source that is left out still gives its test split."""
    examples = [*own, *read_written()]
    for name in SOURCES:
        examples += (e for e in read_source(name) if name not in leave_out or e.split == "test")
    key = digest(examples, normaliser, sys.modules[__name__])
    return stage("splits", key, lambda: split_examples(examples))
