"""All the examples, with nothing held out, or a near copy of it, left in training."""

import inspect
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import compress, groupby

from feedveil_export.cache import digest, stage
from feedveil_export.datasets import SOURCES, read_source
from feedveil_export.datasets.catalog import CATALOG
from feedveil_export.example import Example, Split, opening
from feedveil_export.near_copies import near_copies
from feedveil_export.tokenizer import normaliser
from feedveil_export.written import read_written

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


def split_examples(examples: Sequence[Example]) -> Corpus:
    keys = [
        key
        for _, source in groupby(examples, lambda example: example.source)
        for key in copy_keys([example.text for example in source])
    ]

    def of(split: Split) -> Iterator[tuple[str, Example]]:
        return ((key, e) for key, e in zip(keys, examples, strict=True) if e.split == split)

    def distinct(keyed: Iterable[tuple[str, Example]], held: list[str]) -> dict[str, Example]:
        first: dict[str, Example] = {}
        # A labelled copy is worth more than an unlabelled one.
        for key, example in sorted(keyed, key=lambda pair: pair[1].label is None):
            first.setdefault(key, example)
        return dict(compress(first.items(), ~near_copies(list(first), held)))

    # A test set stays as published, less its exact repeats.
    test: dict[tuple[str, str, str], Example] = {}
    for example in examples:
        if example.split == "test":
            test.setdefault((example.source, example.kind, example.text), example)
    test_keys = [key for key, _ in of("test")]
    validation = distinct(of("validation"), test_keys)
    train = distinct(of("train"), [*test_keys, *validation])
    return Corpus(list(train.values()), list(validation.values()), list(test.values()))


def sources_with_closed_licences() -> list[str]:
    return [name for name in SOURCES if not CATALOG[name].open]


def load_corpus(own: Sequence[Example] = (), leave_out: Sequence[str] = ()) -> Corpus:
    """A source that is left out still gives its test split."""
    examples = [*own, *read_written()]
    for name in SOURCES:
        examples += (e for e in read_source(name) if name not in leave_out or e.split == "test")
    key = digest(examples, normaliser, sys.modules[near_copies.__module__], sys.modules[__name__])
    return stage("splits", key, lambda: split_examples(examples))
