"""The maintainer's own labelled file."""

import re
from collections import defaultdict
from pathlib import Path

from feedveil.errors import FeedveilError
from feedveil.inputs.tables import Column, read_table, text_column
from feedveil.text import well_formed
from feedveil_export.data.example import CATEGORIES, OWN, Example, split_by_hash

LABEL_NAMES = ("label", "labels", "bullying", "is_bullying", "category", "categories", "class")
YES = {"yes", "y", "true", "bullying"}
NO = {"no", "n", "false", "none", "harmless", "not_bullying"}
MAX_CHARACTERS = 100_000
ERRORS_SHOWN = 5

Label = tuple[float | None, dict[str, float]]


def parse_label(cell: str) -> Label:
    """Yes or no, a number from 0 to 1, or category names. Blank is unknown."""
    names = {re.sub(r"[\s-]+", "_", name.strip()) for name in re.split("[,;|/+]", cell.lower())}
    if names == {""}:
        return None, {}
    if names <= YES or names <= NO:
        return float(names <= YES), {}
    if names <= set(CATEGORIES):
        return 1.0, {category: float(category in names) for category in CATEGORIES}
    top, _, bottom = cell.replace(",", ".").replace("%", "/100").partition("/")
    number = float(top) / float(bottom or 1)
    if not 0 <= number <= 1:
        raise ValueError(cell)
    return number, {}


def read_own_data(path: Path, text: str | None = None, label: str | None = None) -> list[Example]:
    """A fifth of the labelled rows are held out, to compare the old bundle with the new."""
    labels = Column("label", [label] if label else LABEL_NAMES, "Choose one with --label-column.")
    problems = []
    opinions: dict[str, list[Label]] = defaultdict(list)
    with path.open("rb") as file:
        table = read_table(file, [text_column(text), labels])
        for row in table.rows:
            post, cell = well_formed(table.value(row, "text")), table.value(row, "label")
            if not post.strip():
                problems += [f"row {row.number} has a label but no text"] if cell.strip() else []
            elif len(post) > MAX_CHARACTERS:
                problems.append(f"row {row.number} has over {MAX_CHARACTERS:,} characters")
            else:
                try:
                    opinions[post].append(parse_label(cell))
                except (ValueError, ZeroDivisionError):
                    problems.append(f"row {row.number} has the label {cell[:40]!r}")
    if problems:
        more = f"; and {len(problems) - ERRORS_SHOWN} more" if len(problems) > ERRORS_SHOWN else ""
        raise FeedveilError(
            f"In {path}, {'; '.join(problems[:ERRORS_SHOWN])}{more}. A label is yes, no, a number "
            f"from 0 to 1, blank for unknown, or any of {', '.join(CATEGORIES)}."
        )
    examples = [_agreed(post, given) for post, given in opinions.items()]
    if all(example.label is None for example in examples):
        raise FeedveilError(f"{path} has no labelled row.")
    return examples


def _agreed(text: str, opinions: list[Label]) -> Example:
    """A text that is labelled twice gets the mean."""
    labels = [label for label, _ in opinions if label is not None]
    if not labels:
        return Example(text, source=OWN)
    named = [categories for _, categories in opinions if categories]
    categories = {name: max(given[name] for given in named) for name in CATEGORIES if named}
    split = split_by_hash(text, validation=0, test=200)
    return Example(text, sum(labels) / len(labels), categories, split, source=OWN)
