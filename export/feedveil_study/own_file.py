"""A user's labelled file, as two classes or as the classes that it names."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from feedveil.errors import FeedveilError
from feedveil.inputs.tables import Column, read_table, text_column
from feedveil.text import well_formed
from feedveil_export.data.example import Example
from feedveil_export.data.own_data import LABEL_NAMES, MAX_CHARACTERS, parse_label, read_own_data
from feedveil_study.data import BINARY, Labelled, from_examples
from feedveil_study.lexicons import content_words

# Ten folds, and SMOTE's five neighbours, need this many rows of each class.
FEWEST_OF_A_CLASS = 20
FEWEST_WORDS = 10


@dataclass(frozen=True)
class OwnFile:
    path: Path
    text_column: str | None = None
    label_column: str | None = None

    def check(self, binary: bool, multiclass: bool) -> None:
        """Raises now whatever reading it in these ways would raise later."""
        for way, wanted in {"binary": binary, "multiclass": multiclass}.items():
            if wanted:
                getattr(self, way)

    @cached_property
    def _examples(self) -> list[Example]:
        return read_own_data(self.path, self.text_column, self.label_column)

    @cached_property
    def binary(self) -> Labelled:
        """Harmless or bullying, read as `make export` reads it."""
        return self._checked(from_examples(self.path.name, self._examples))

    def export_split(self) -> tuple[Labelled, Labelled]:
        """The test rows are those that `make export` holds out, so no bundle has seen them."""
        train, test = (
            from_examples(self.path.name, (e for e in self._examples if e.split == split))
            for split in ("train", "test")
        )
        return train, test

    @cached_property
    def multiclass(self) -> Labelled:
        """Each distinct label is a class, whatever its name. Yes and no make two."""
        names = [self.label_column] if self.label_column else LABEL_NAMES
        columns = [
            text_column(self.text_column),
            Column("label", names, "Choose one with --label-column."),
        ]
        named: dict[str, str] = {}
        with self.path.open("rb") as file:
            table = read_table(file, columns)
            for row in table.rows:
                text, cell = (well_formed(table.value(row, part)) for part in ("text", "label"))
                if not cell.strip():
                    continue
                if not text.strip() or len(text) > MAX_CHARACTERS:
                    raise FeedveilError(
                        f"In {self.path}, row {row.number} has a label, so it needs a text of "
                        f"1 to {MAX_CHARACTERS:,} characters."
                    )
                named.setdefault(text, _class_name(cell))
        classes = tuple(sorted(set(named.values()), key=lambda name: (name != BINARY[0], name)))
        places = {name: place for place, name in enumerate(classes)}
        labels = np.array([places[name] for name in named.values()])
        return self._checked(Labelled(self.path.name, list(named), labels, classes))

    def _checked(self, data: Labelled) -> Labelled:
        if len(data.classes) < 2:
            raise FeedveilError(f"{self.path} needs labels of at least two classes.")
        counts = Counter(data.labels.tolist())
        for place, name in enumerate(data.classes):
            if counts[place] < FEWEST_OF_A_CLASS:
                raise FeedveilError(
                    f"The study needs {FEWEST_OF_A_CLASS} different texts of each class, and "
                    f"{self.path} has {counts[place]} labelled {name[:40]!r}."
                )
        words = {word for text in data.texts for word in content_words(text) if word.isalpha()}
        if len(words) < FEWEST_WORDS:
            raise FeedveilError(
                f"The papers' systems read words, and {self.path} has only {len(words)} different "
                f"ones besides the commonest. They need {FEWEST_WORDS}."
            )
        return data


def _class_name(cell: str) -> str:
    try:
        label, categories = parse_label(cell)
    except (ValueError, ZeroDivisionError):
        return "_".join(cell.lower().replace("-", " ").split())
    return "+".join(name for name in categories if categories[name]) or BINARY[(label or 0) >= 0.5]
