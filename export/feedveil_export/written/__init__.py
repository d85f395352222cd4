"""Our model-written, model-labelled contrast corpus: attacks, and harmless messages that share
their words. train/KIND/TOPIC.txt holds one message a line; the .tsv files are never trained on."""

import csv
from collections.abc import Iterator
from pathlib import Path

from feedveil_export.example import CATEGORIES, Example, Split, split_by_hash

FOLDER = Path(__file__).parent
WRITTEN = "written"
ATTACKS = {
    "insult": ["insult"],
    "appearance": ["insult"],
    "exclusion": ["exclusion"],
    "identity": ["identity"],
    "identity_threat": ["identity", "threat"],
    "sexual": ["sexual"],
    "threat": ["threat"],
    "self_harm": ["self_harm"],
    "blackmail": ["blackmail"],
}
HARMLESS = (
    *("friendly_swearing", "compliment", "support", "own_story", "cry_for_help", "criticism"),
    *("identity_mention", "counter_speech", "dialect", "other_language", "harmless_violence"),
    *("lookalike", "everyday"),
)
KINDS = (*ATTACKS, *HARMLESS)


def _example(text: str, kind: str, split: Split, source: str) -> Example:
    if kind in HARMLESS:
        return Example(text, 0.0, split=split, kind=kind, source=source)
    categories = {category: float(category in ATTACKS[kind]) for category in CATEGORIES}
    return Example(text, 1.0, categories, split, kind=kind, source=source)


def _held_out(name: str, split: Split, source: str) -> Iterator[Example]:
    with (FOLDER / name).open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            yield _example(row["text"], row["kind"], split, source)


def read_written() -> Iterator[Example]:
    yield from _held_out("test.tsv", "test", "behaviour")
    yield from _held_out("validation.tsv", "validation", "behaviour")
    yield from _held_out("regressions.tsv", "test", "regressions")
    for file in sorted(FOLDER.glob("train/*/*.txt")):
        for text in filter(None, map(str.strip, file.read_text("utf-8").split("\n"))):
            yield _example(text, file.parent.name, split_by_hash(text, 40), WRITTEN)
