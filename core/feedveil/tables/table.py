"""What a reader gives back, and how wanted columns are matched to a file's own names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from feedveil.errors import FeedveilError
from feedveil.tables.source import Source

TEXT_NAMES = (
    *("text", "comment", "comments", "message", "messages", "msg", "tweet", "tweets", "post"),
    *("posts", "body", "content", "caption", "sentence", "utterance", "comment_text"),
    *("tweet_text", "message_text", "post_text", "full_text", "comment_body", "message_body"),
)


def _plain(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).casefold() or name


@dataclass(frozen=True)
class Column:
    """A column that the caller needs, the names that people give it, and how to name another."""

    role: str
    names: Sequence[str]
    hint: str = ""

    def matches(self, header: Sequence[str]) -> list[str]:
        """Its first name wins outright. Letter case, spaces and punctuation do not count."""
        for names in (self.names[:1], self.names):
            plain = set(map(_plain, names))
            if found := [name for name in header if _plain(name) in plain]:
                return [self.names[0]] if found.count(self.names[0]) == 1 else found
        return []

    def find(self, header: Sequence[str], file_name: str) -> str:
        found = self.matches(header)
        if len(found) == 1:
            return found[0]
        problem = (
            f"more than one possible {self.role} column"
            if found
            else f"no {self.names[0]!r} column. Its columns are"
        )
        listed = ", ".join(repr(name[:40]) for name in (found or header)[:40])
        raise FeedveilError(f"{file_name} has {problem}: {listed}. {self.hint}".strip())


def text_column(name: str | None = None) -> Column:
    return Column("text", [name] if name else TEXT_NAMES, "Choose one with --text-column.")


class Row(NamedTuple):
    # As the user's editor or spreadsheet numbers it.
    number: int
    cells: dict[str, Any]
    # Roughly what it takes in memory, in characters.
    size: int


@dataclass
class Table:
    source: Source
    columns: list[str]
    # The file's own name for each wanted role.
    found: dict[str, str]
    rows: Iterator[Row]

    def place(self, row: Row) -> str:
        return f"row {row.number} of {self.source.name}"

    def value(self, row: Row, role: str) -> str:
        """A wanted column's cell, as text."""
        name = self.found[role]
        if name not in row.cells:
            raise FeedveilError(f"There is no {name!r} in {self.place(row)}.")
        value = row.cells[name]
        if isinstance(value, dict | list):
            raise FeedveilError(f"The {name!r} in {self.place(row)} is not text.")
        return "" if value is None else str(value)
