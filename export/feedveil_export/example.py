"""One text, with whatever its source says about it."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

CATEGORIES = ("insult", "exclusion", "identity", "sexual", "threat", "self_harm", "blackmail")
URGENT = ("threat", "self_harm", "blackmail")
# In a row of scores, bullying comes before the categories.
URGENT_COLUMNS = [1 + CATEGORIES.index(category) for category in URGENT]

Split = Literal["train", "validation", "test"]
# The source name of the maintainer's own labelled file.
OWN = "own"
OPENING = 280


@dataclass(slots=True)
class Example:
    text: str
    # How surely it is bullying, from 0 to 1. None is unknown, which is not harmless.
    label: float | None = None
    # Only the categories that the source labels. The rest are unknown.
    categories: dict[str, float] = field(default_factory=dict)
    split: Split = "train"
    # Unlabelled, but its source gives reason to expect no attack.
    likely_harmless: bool = False
    # The source's own grouping, for figures per kind.
    kind: str = ""
    source: str = ""


def bucket(text: str) -> int:
    """A fixed number from 0 to 999 for a text, so that splits never move."""
    return int(hashlib.md5(text.encode(), usedforsecurity=False).hexdigest(), 16) % 1000


def split_by_hash(text: str, validation: int, test: int = 0) -> Split:
    """Hold out so many thousandths of the texts."""
    number = bucket(text)
    if number < test:
        return "test"
    return "validation" if number < test + validation else "train"


def opening(text: str) -> str:
    """About one window of a text: as much of it as teacher and student learn from."""
    return text[:OPENING]


def label_matrix(examples: Sequence[Example]) -> np.ndarray:
    """Bullying, then each category given bullying. NaN is unknown."""
    rows = [
        [example.label, *(example.categories.get(name) for name in CATEGORIES)]
        if example.label
        else [example.label, *[None] * len(CATEGORIES)]
        for example in examples
    ]
    return np.array(rows, np.float32).reshape(len(rows), 1 + len(CATEGORIES))
