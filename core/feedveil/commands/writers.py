"""Rows and their verdicts as a table, JSON Lines or CSV, a batch at a time."""

import csv
import io
import json
from collections.abc import Container, Iterable, Sequence
from typing import Any, BinaryIO

from feedveil.commands.output import write_whole
from feedveil.detector import Verdict
from feedveil.errors import FeedveilError
from feedveil.text import json_safe, spreadsheet_safe, terminal_safe, well_formed

Cells = dict[str, Any]


def _renamed(column: str, ours: Container[str], theirs: Container[str]) -> str:
    """An input column named like one of ours is kept as input_NAME."""
    if column not in ours:
        return column
    while column in ours or column in theirs:
        column = f"input_{column}"
    return column


class Writer:
    def __init__(
        self, out: BinaryIO, columns: Sequence[str], text_column: str, categories: Sequence[str]
    ) -> None:
        self.out = out
        self.on_screen = out.isatty()
        self.columns = columns
        self.text_column = text_column
        self.categories = categories
        write_whole(out, self.header())

    def write(self, rows: Sequence[Cells], verdicts: Sequence[Verdict]) -> None:
        write_whole(self.out, self.lines(rows, verdicts))

    def header(self) -> str:
        return ""

    def lines(self, rows: Sequence[Cells], verdicts: Sequence[Verdict]) -> str:
        return "".join(map(self.line, rows, verdicts))

    def line(self, cells: Cells, verdict: Verdict) -> str:
        raise NotImplementedError


class TableWriter(Writer):
    """For reading: the verdict and the text, then the input's other columns."""

    def header(self) -> str:
        return self._line("verdict", "score", "category", {name: name for name in self.columns})

    def line(self, cells: Cells, verdict: Verdict) -> str:
        if verdict.flagged:
            word = "URGENT" if verdict.urgent else "flagged"
        elif cells.get(self.text_column) in ("", None):
            word = "no text"
        else:
            word = "unchecked" if verdict.unchecked else "clear"
        return self._line(word, f"{verdict.score:.2f}", verdict.category or "", cells)

    def _line(self, word: str, score: str, category: str, cells: Cells) -> str:
        others = (value for name, value in cells.items() if name != self.text_column)
        values = (
            "" if each is None else str(each) for each in (cells.get(self.text_column), *others)
        )
        shown = terminal_safe(" | ".join(values))
        return f"{word:<9} {score:>5}  {category:<10} {shown}\n"


class JsonLinesWriter(Writer):
    _OURS = frozenset(Verdict.__annotations__)
    _encode = json.JSONEncoder(ensure_ascii=False).encode

    def lines(self, rows: Sequence[Cells], verdicts: Sequence[Verdict]) -> str:
        return json_safe(super().lines(rows, verdicts))

    def line(self, cells: Cells, verdict: Verdict) -> str:
        if not self._OURS.isdisjoint(cells):
            cells = {_renamed(name, self._OURS, cells): value for name, value in cells.items()}
        return self._encode({**cells, **{n: getattr(verdict, n) for n in Verdict.__slots__}}) + "\n"


class CsvWriter(Writer):
    def header(self) -> str:
        ours = ["flagged", "score", "category", "urgent", *(f"score_{c}" for c in self.categories)]
        ours += ["sensitive", "unchecked"]
        theirs = [self._cell(_renamed(name, ours, self.columns)) for name in self.columns]
        return self._format([theirs + ours])

    def lines(self, rows: Sequence[Cells], verdicts: Sequence[Verdict]) -> str:
        return self._format(map(self._fields, rows, verdicts))

    def _fields(self, cells: Cells, verdict: Verdict) -> list[str]:
        if late := cells.keys() - self.columns:
            raise FeedveilError(
                f"The key {min(late)!r} first appears after the CSV header was written. "
                "Use --format jsonl to keep it."
            )
        return [
            *map(self._cell, map(cells.get, self.columns)),
            str(verdict.flagged).lower(),
            f"{verdict.score:.6f}",
            verdict.category or "",
            str(verdict.urgent).lower(),
            # One format for them all takes half the time of one each.
            *("%.6f " * len(verdict.scores) % tuple(verdict.scores.values())).split(),
            str(verdict.sensitive).lower(),
            verdict.unchecked or "",
        ]

    def _cell(self, value: Any) -> str:
        if not isinstance(value, str):
            value = "" if value is None else json.dumps(value, ensure_ascii=False)
        value = spreadsheet_safe(well_formed(value))
        return terminal_safe(value) if self.on_screen else value

    @staticmethod
    def _format(rows: Iterable[list[str]]) -> str:
        buffer = io.StringIO()
        csv.writer(buffer).writerows(rows)
        return buffer.getvalue()


WRITERS: dict[str, type[Writer]] = {
    "table": TableWriter,
    "jsonl": JsonLinesWriter,
    "csv": CsvWriter,
}
