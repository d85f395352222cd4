"""Choosing how to read a file, from its name or else its first lines."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

from feedveil.errors import FeedveilError
from feedveil.tables.delimited import best_separator, delimited_table
from feedveil.tables.grid import grid_table
from feedveil.tables.json_lines import json_lines_table
from feedveil.tables.source import Source
from feedveil.tables.table import Column, Row, Table
from feedveil.tables.workbook import workbook_cells

KINDS = ("csv", "xlsx", "jsonl", "text")
SUFFIXES = {".csv": "csv", ".tsv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl"}
SAMPLE_LINES = 200


def read_table(file: BinaryIO, wanted: Sequence[Column], kind: str | None = None) -> Table:
    """Rows are read as they are asked for. Empty rows are skipped."""
    source = Source(file)
    if kind == "xlsx" or source.head.startswith(b"PK\x03\x04"):
        return grid_table(source, workbook_cells(source), wanted)
    rest = source.lines()
    sample = list(islice(rest, SAMPLE_LINES))
    lines = chain(sample, rest)
    kind = kind or SUFFIXES.get(Path(source.name).suffix.lower()) or _guess(source, sample, wanted)
    if kind == "jsonl":
        return json_lines_table(source, lines, wanted)
    if kind == "text":
        return _text_table(source, lines, wanted)
    return delimited_table(source, lines, best_separator(sample, wanted)[0], wanted)


def _guess(source: Source, sample: list[str], wanted: Sequence[Column]) -> str:
    if re.match(r'\s*\{\s*"', "".join(sample)):
        return "jsonl"
    if len(wanted) > 1 or "text" not in wanted[0].names:
        return "csv"
    _, (named, fits, width, above) = best_separator(sample, wanted)
    # A .txt is a table only on strong evidence: spreadsheets save "Unicode text" under that name.
    if source.name.lower().endswith(".txt"):
        return "csv" if named and fits and width > 1 else "text"
    if named and (not above or (fits and width > 1)):
        return "csv"
    if fits and width > 1 and not above and len(sample) > 2:
        raise FeedveilError(
            f"{source.name} looks like a table with no text column: {sample[0].strip()[:200]!r}. "
            "Name one with --text-column or, if each line is a post, add --input-format text."
        )
    return "text"


def _text_table(source: Source, lines: Iterable[str], wanted: Sequence[Column]) -> Table:
    found = {column.role: column.find(["text"], source.name) for column in wanted}
    numbered = enumerate(lines, 1)
    rows = (Row(number, {"text": line.rstrip("\r\n")}) for number, line in numbered if line.strip())
    return Table(source, ["text"], found, rows)
