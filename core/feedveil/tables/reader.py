"""Choosing how to read a file, from its name or else its first lines."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from feedveil.errors import FeedveilError
from feedveil.tables.delimited import best_layout, delimited_table
from feedveil.tables.limits import take_sample
from feedveil.tables.objects import json_array_table, json_lines_table
from feedveil.tables.source import Source
from feedveil.tables.table import Column, Row, Table

KINDS = ("csv", "xlsx", "jsonl", "text")
SUFFIXES = {".csv": "csv", ".tsv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl"}
ZIP = b"PK\x03\x04"
# The container of .xls files, and of .xlsx files that have a password.
COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def read_table(file: BinaryIO, wanted: Sequence[Column], kind: str | None = None) -> Table:
    """Rows are read as they are asked for. Empty rows are skipped."""
    source = Source(file)
    if source.head.startswith(COMPOUND_FILE):
        raise FeedveilError(
            f"{source.name} is an old .xls file, or has a password. "
            "Save it as .xlsx with no password, or as CSV."
        )
    if kind == "xlsx" or source.head.startswith(ZIP):
        from feedveil.tables.workbook import workbook_table  # openpyxl is slow to import.

        return workbook_table(source, wanted)
    rest = source.lines()
    sample = take_sample(rest, len)
    lines = chain(sample, rest)
    kind = kind or SUFFIXES.get(Path(source.name).suffix.lower()) or _guess(source, sample, wanted)
    if kind == "jsonl":
        is_array = "".join(sample).lstrip().startswith("[")
        return (json_array_table if is_array else json_lines_table)(source, lines, wanted)
    if kind == "text":
        return _text_table(source, lines, wanted)
    return delimited_table(source, lines, best_layout(sample, wanted), wanted)


def _guess(source: Source, sample: list[str], wanted: Sequence[Column]) -> str:
    if re.match(r'\s*(\[\s*)?\{\s*"', "".join(sample)):
        return "jsonl"
    if len(wanted) > 1 or "text" not in wanted[0].names:
        return "csv"
    named, fits, width, above = best_layout(sample, wanted).header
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
    rows = (
        Row(number, {"text": line.rstrip("\r\n")}, len(line))
        for number, line in numbered
        if line.strip()
    )
    return Table(source, ["text"], found, rows)
