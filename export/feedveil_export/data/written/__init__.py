"""Our model-written, model-labelled contrast corpus: attacks, and harmless messages that share
their words.

train/KIND.tsv holds a message a line. `also` names its further kinds, and `twin` is a harmless
message of `twin_kind` that differs from it in little but its meaning. The other files are never
trained on.
"""

import csv
from collections.abc import Iterator, Sequence
from pathlib import Path

from feedveil_export.data.example import (
    CATEGORIES,
    SENSITIVE_KINDS,
    Example,
    Split,
    kinds_as_categories,
    split_by_hash,
)

FOLDER = Path(__file__).parent
WRITTEN = "written"
# Each kind of attack, and its category.
ATTACKS = {category: category for category in CATEGORIES} | {"appearance": "insult"}
HARMLESS = (
    *("friendly_swearing", "compliment", "support", "own_story", "cry_for_help", "criticism"),
    *("identity_mention", "counter_speech", "dialect", "other_language", "harmless_violence"),
    *("lookalike", "everyday"),
)
KINDS = (*ATTACKS, *HARMLESS)


def _example(text: str, kinds: Sequence[str], split: Split, source: str) -> Example:
    example = Example(text, 0.0, split=split, kind=kinds[0], source=source)
    if kinds[0] not in HARMLESS:
        categories = [ATTACKS[kind] for kind in kinds]
        example.label, example.categories = 1.0, kinds_as_categories(categories)
        example.sensitive = float(not SENSITIVE_KINDS.isdisjoint(categories))
    return example


def _rows(file: Path) -> Iterator[dict[str, str]]:
    with file.open(encoding="utf-8", newline="") as lines:
        yield from csv.DictReader(lines, restval="", delimiter="\t", quoting=csv.QUOTE_NONE)


def _held_out(name: str, split: Split, source: str) -> Iterator[Example]:
    return (_example(row["text"], [row["kind"]], split, source) for row in _rows(FOLDER / name))


def read_written() -> Iterator[Example]:
    yield from _held_out("test.tsv", "test", "behaviour")
    yield from _held_out("validation.tsv", "validation", "behaviour")
    yield from _held_out("regressions.tsv", "test", "regressions")
    for file in sorted(FOLDER.glob("train/*.tsv")):
        for row in _rows(file):
            # Twins share a split, or one would give the other away.
            split = split_by_hash(row["text"], 40)
            yield _example(row["text"], [file.stem, *row["also"].split()], split, WRITTEN)
            if row["twin"]:
                yield _example(row["twin"], [row["twin_kind"]], split, WRITTEN)
