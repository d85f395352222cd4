"""All the examples, with nothing held out, or a near copy of it, left in training."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import compress, groupby

from feedveil_export.data import normaliser
from feedveil_export.data.example import OWN, Example, Split, bucket, opening
from feedveil_export.data.near_copies import near_copies
from feedveil_export.data.public import SOURCES, read_source
from feedveil_export.data.public.catalog import CATALOG
from feedveil_export.data.real import HELD_OUT_SOURCES, with_real_labels
from feedveil_export.data.written import read_written
from feedveil_export.support.cache import code_of, digest, stage

_MENTION_OR_LINK = re.compile(r"(?<!\w)@\w+|https?://\S+|\bURL\b")
_WORD = re.compile(r"\w+|[^\x00-\x7f]")
# People on any site type the same few words, so a real message this short is not a copy.
STOCK_PHRASE_WORDS = 4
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
    key = digest(texts, code_of(__name__))
    return stage("keys", key, lambda: [copy_key(text) for text in texts])


def _rank(example: Example) -> tuple[bool, ...]:
    """Of several copies, the one with the most trusted label is kept."""
    return example.source != OWN, example.grade is None, example.label is None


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
        for key, example in sorted(keyed, key=lambda pair: _rank(pair[1])):
            first.setdefault(key, example)
        return dict(compress(first.items(), ~near_copies(list(first), held)))

    def guarded(split: Split) -> list[str]:
        return [
            key
            for key, example in of(split)
            if example.source not in HELD_OUT_SOURCES or len(key.split()) > STOCK_PHRASE_WORDS
        ]

    # A test set and a random sample stay whole, less their exact repeats.
    test = {(e.source, e.kind, e.text): e for _, e in of("test")}
    sampled = [e for _, e in of("validation") if e.source in HELD_OUT_SOURCES]
    others = (pair for pair in of("validation") if pair[1].source not in HELD_OUT_SOURCES)
    validation = [*sampled, *distinct(others, guarded("test")).values()]
    train = distinct(of("train"), [*guarded("test"), *guarded("validation")])
    return Corpus(list(train.values()), validation, list(test.values()))


def sources_with_closed_licences() -> list[str]:
    return [name for name in SOURCES if not CATALOG[name].open]


def load_corpus(own: Sequence[Example] = (), leave_out: Sequence[str] = ()) -> Corpus:
    """A source that is left out still gives its test split, and the real validation set stays."""
    examples = [*own, *read_written()]
    for name, source in SOURCES.items():
        for example in with_real_labels(read_source(name)):
            if (
                example.split == "test"
                or name in HELD_OUT_SOURCES
                or (
                    name not in leave_out
                    and (
                        example.split == "validation"
                        or example.grade is not None
                        or bucket(example.text) < source.share
                    )
                )
            ):
                examples.append(example)
    return stage("splits", digest(examples, code_of(__name__)), lambda: split_examples(examples))
