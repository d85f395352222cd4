"""What a reader gives back."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from feedveil.errors import FeedveilError
from feedveil.inputs.tables.columns import MAX_COLUMNS, Column, Sample, plain
from feedveil.inputs.tables.source import Source

# What a cell, list or object takes in memory beside its text, in characters.
COST_OF_A_CELL = 16


class Row(NamedTuple):
    # As the user's editor or spreadsheet numbers it.
    number: int
    cells: dict[str, Any]
    # Roughly what it takes in memory, in characters.
    size: int


class Valueless(str):
    """A workbook's formula that has an error, or nothing, as its saved value."""


class Table:
    def __init__(
        self,
        source: Source,
        columns: list[str],
        sample: Sample,
        rows: Iterator[Row],
        wanted: Sequence[Column],
        notes: list[str] | None = None,
    ) -> None:
        if len(columns) > MAX_COLUMNS:
            raise FeedveilError(f"{source.name} has over {MAX_COLUMNS:,} columns.")
        self.source, self.columns, self.sample, self.rows = source, columns, sample, rows
        # What was chosen or left out, for the user to check. Reading the rows can add to it.
        self.notes = [] if notes is None else notes
        # The file's own name for each wanted role.
        self.found: dict[str, str] = {}
        for column in wanted:
            if name := column.find(columns, sample, source.name):
                self.found[column.role] = name
                if plain(name) != plain(column.names[0]):
                    self.notes.append(f"The {column.role} is read from the column {name!r}.")

    def place(self, row: Row) -> str:
        return f"row {row.number} of {self.source.name}"

    def value(self, row: Row, role: str) -> str:
        """A wanted column's cell, as text. It is empty where the table or the row has none."""
        value = row.cells.get(self.found[role]) if role in self.found else None
        if isinstance(value, dict | list):
            raise FeedveilError(f"The {self.found[role]!r} in {self.place(row)} is not text.")
        if isinstance(value, Valueless):
            raise FeedveilError(
                f"The {self.found[role]!r} in {self.place(row)} is a formula with no saved value. "
                "Open the file in a spreadsheet, check that cell, and save it again."
            )
        return "" if value is None else str(value)
