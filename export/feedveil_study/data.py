"""Labelled texts, from the catalog's sets."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np
from sklearn.model_selection import train_test_split

from feedveil_export.data.example import Example, Split
from feedveil_export.data.public import read_source
from feedveil_export.support.cache import digest

BINARY = ("harmless", "bullying")
COMMON_SET = "askfm"
SEED = 0


@dataclass(frozen=True, eq=False)
class Labelled:
    name: str
    texts: Sequence[str]
    # Places in `classes`.
    labels: np.ndarray
    classes: tuple[str, ...] = BINARY

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def key(self) -> str:
        return digest(list(self.texts), self.labels.tolist(), self.classes)

    def take(self, rows: Sequence[int] | np.ndarray) -> "Labelled":
        return replace(self, texts=[self.texts[row] for row in rows], labels=self.labels[rows])

    def split(self, train_size: float, seed: int = SEED) -> tuple["Labelled", "Labelled"]:
        """Stratified. The size is a share, or a whole number of rows."""
        train, test = train_test_split(
            np.arange(len(self)), train_size=train_size, stratify=self.labels, random_state=seed
        )
        return self.take(train), self.take(test)

    def sample(self, most: int) -> "Labelled":
        return self if len(self) < most + len(self.classes) else self.split(most)[0]


def from_examples(name: str, examples: Iterable[Example]) -> Labelled:
    """Each labelled text once, so that no split can put a copy on both sides."""
    labels = {e.text: int(e.label >= 0.5) for e in examples if e.label is not None}
    return Labelled(name, list(labels), np.array(list(labels.values())))


@cache
def public(name: str, split: Split | None = None) -> Labelled:
    """A catalog set with Feedveil's reading of its labels: one split, or all."""
    return from_examples(name, (e for e in read_source(name) if split in (None, e.split)))


def common_split() -> tuple[Labelled, Labelled]:
    """Where all the systems meet. The shipped model has not trained on these test rows."""
    train, test = public(COMMON_SET, "train"), public(COMMON_SET, "test")
    held = set(test.texts)
    return train.take([row for row, text in enumerate(train.texts) if text not in held]), test
