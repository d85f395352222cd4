"""Real messages, model-labelled by docs/labelling.md. The files hold a hash of each text, never
the text: the label finds its message again when the public sets are read."""

import csv
import hashlib
import html
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from feedveil_export.data.example import Example, Split, kinds_as_categories

FOLDER = Path(__file__).parent
# The validation and test sets are random samples of these. No model learns from any of their rows.
LIVE_CHAT = ("twitch_2026", "conda")
HELD_OUT_SOURCES = (*LIVE_CHAT, "emocontext", "youtube_2023")
# A random sample holds too few threats to measure, so more were sought in it by their words.
SAMPLED, SOUGHT = "random", "sought"
DOUBTFUL_GRADE = 1
CHANCE_OF_GRADE = (0.0, 0.3, 0.85, 1.0)
_DROPPED = "drop"

_MENTION = re.compile(r"(?<!\w)@\w+")
_LINK = re.compile(r"https?://\S+|www\.\S+|<URL>")
_SEXUAL = re.compile(
    r"\b(sex\w*|porn\w*|nudes?|naked|horny|rap(e|ed|ing)|molest\w*|pussy|cock|dick|boobs?|tits|cum"
    r"|blow ?job|virgin\w*|masturb\w*)\b"
)
_MINOR = re.compile(
    r"\b(child\w*|kids?|minors?|underage|toddlers?|loli\w*|preteen|little (girl|boy)s?"
    r"|(1[0-7]|[4-9]) ?(yo|y/o|yrs?|years?)[ -]?(old)?s?)\b"
)


def as_labelled(text: str) -> str:
    """What the labelling model read: no handles, links, HTML entities or spare white space."""
    return " ".join(_LINK.sub("URL", _MENTION.sub("@user", html.unescape(text))).split())


def label_key(text: str) -> str:
    plain = as_labelled(text).casefold()
    return hashlib.blake2b(plain.encode(errors="replace"), digest_size=6).hexdigest()


@cache
def stored_labels(split: Split) -> dict[str, dict[str, str]]:
    with (FOLDER / f"{split}.tsv").open(encoding="utf-8", newline="") as file:
        return {row["key"]: row for row in csv.DictReader(file, delimiter="\t")}


def with_real_labels(examples: Iterable[Example]) -> Iterator[Example]:
    """Leaves out what must not be learnt from. A set's own held-out rows stay as they are."""
    held_out = set()
    for example in examples:
        if example.source in HELD_OUT_SOURCES:
            if (key := label_key(example.text)) not in held_out:
                held_out.add(key)
                yield from _held_out(example, key)
        elif example.split != "train":
            yield example
        elif not _is_sexual_about_a_minor(example.text.lower()):
            row = stored_labels("train").get(label_key(example.text))
            yield from _labelled(example, row) if row else [example]


def _is_sexual_about_a_minor(text: str) -> bool:
    return bool(_MINOR.search(text) and _SEXUAL.search(text))


def _held_out(example: Example, key: str) -> Iterator[Example]:
    splits: tuple[Split, ...] = ("validation", "test")
    for split in splits:
        row = stored_labels(split).get(key)
        if row and row["source"] == example.source:
            text, kind = as_labelled(example.text), row["chosen"]
            yield from _labelled(Example(text, split=split, kind=kind, source=example.source), row)


def _labelled(example: Example, row: dict[str, str]) -> Iterator[Example]:
    if row["grade"] != _DROPPED:
        example.grade = int(row["grade"])
        example.label = CHANCE_OF_GRADE[example.grade]
        example.categories = kinds_as_categories(row["kinds"].split()) if row["kinds"] else {}
        example.sensitive = float(row["sensitive"]) if row["sensitive"] else None
        yield example
