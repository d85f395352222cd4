"""One text, with whatever its source says about it."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from feedveil import contract

CATEGORIES, URGENT, SENSITIVE_KINDS = contract.CATEGORIES, contract.GRAVE, set(contract.SENSITIVE)
# In a row of scores, bullying comes before the categories.
URGENT_COLUMNS = [1 + CATEGORIES.index(category) for category in URGENT]
# What every model here predicts: bullying, each category given bullying, whether the text is
# sensitive, and whether the six public sets would call it hostile.
BULLYING, CATEGORY_COLUMNS = 0, slice(1, 1 + len(CATEGORIES))
SENSITIVE, HOSTILITY, OUTPUTS = range(CATEGORY_COLUMNS.stop, CATEGORY_COLUMNS.stop + 3)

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
    # From 0 to 3, where a model read it by our guide. Its label and categories are then ours.
    grade: int | None = None
    sensitive: float | None = None
    # The label that one of the six sets gave it, by that set's own definition.
    hostility: float | None = None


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


def kinds_as_categories(kinds: Sequence[str]) -> dict[str, float]:
    """The most serious kind comes first and must score highest. Nearly every attack also insults,
    so "insult" stands for those that do nothing else."""
    lesser = dict.fromkeys(set(kinds[1:]) - {"insult"}, 0.6)
    return dict.fromkeys(CATEGORIES, 0.0) | lesser | {kinds[0]: 1.0}


def label_matrix(examples: Sequence[Example]) -> np.ndarray:
    """A row of outputs for each example. NaN is unknown."""
    rows = [
        [e.label, *map(e.categories.get, CATEGORIES), e.sensitive, e.hostility] for e in examples
    ]
    return np.array(rows, np.float32).reshape(len(rows), OUTPUTS)


def is_rare_kind(example: Example) -> bool:
    """A real attack of a kind that few real messages show."""
    kinds = ("exclusion", "sexual", *URGENT)
    return example.grade is not None and any(map(example.categories.get, kinds))
