"""Choosing how to read a table, from its name or else its first lines."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

from feedveil.errors import FeedveilError
from feedveil.inputs.tables.columns import Column
from feedveil.inputs.tables.delimited import best_layout, delimited_table
from feedveil.inputs.tables.objects import json_table
from feedveil.inputs.tables.source import Source
from feedveil.inputs.tables.table import Row, Table

KINDS = ("csv", "xlsx", "jsonl", "text")
SUFFIXES = {".csv": "csv", ".tsv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl"}
ZIP = b"PK\x03\x04"
# The container of .xls files, and of .xlsx files that have a password.
COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_TIMED_LINE = re.compile(r"\W{0,3}(?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4}\W{1,3}|\[)\d\d?:\d\d")


def read_table(
    file: BinaryIO | Source,
    wanted: Sequence[Column],
    kind: str | None = None,
    sheet: str | None = None,
) -> Table:
    """Rows are read as they are asked for. Empty rows are skipped."""
    source = file if isinstance(file, Source) else Source(file)
    if source.head.startswith(COMPOUND_FILE):
        raise FeedveilError(
            f"{source.name} is an old .xls file, or has a password. "
            "Save it as .xlsx with no password, or as CSV."
        )
    if kind == "xlsx" or source.head.startswith(ZIP):
        from feedveil.inputs.tables.workbook import workbook_table

        return workbook_table(source, wanted, sheet)
    if "\0\0" in "".join(source.sample[:10]):
        raise FeedveilError(f"{source.name} is not a text file, a table or a chat export.")
    kind = kind or SUFFIXES.get(Path(source.name).suffix.lower()) or _guess(source, wanted)
    return {"jsonl": json_table, "text": _text_table, "csv": delimited_table}[kind](source, wanted)


def _guess(source: Source, wanted: Sequence[Column]) -> str:
    sample = source.sample
    if re.match(r'\s*(\[\s*)?\{\s*"', "".join(sample)):
        return "jsonl"
    named, fits, width, above = best_layout(source, wanted).header
    is_plain_table = named and fits and width > 1
    if not is_plain_table and 4 * sum(bool(_TIMED_LINE.match(line)) for line in sample) > len(
        sample
    ):
        raise FeedveilError(
            f"{source.name} looks like a chat, but not from an app that Feedveil knows, and its "
            "names and times would hide the words. Make it a table with the columns sender, time "
            "and text or, to score each line as it is, add --input-format text."
        )
    if len(wanted) > 1 or "text" not in wanted[0].names:
        return "csv"
    # A .txt is a table only on strong evidence: spreadsheets save "Unicode text" under that name.
    if source.name.lower().endswith(".txt"):
        return "csv" if is_plain_table else "text"
    if is_plain_table or (named and not above):
        return "csv"
    if fits and width > 1 and not above and len(sample) > 2:
        raise FeedveilError(
            f"{source.name} looks like a table with no text column: {sample[0].strip()[:200]!r}. "
            "Name one with --text-column or, if each line is a post, add --input-format text."
        )
    return "text"


def _text_table(source: Source, wanted: Sequence[Column]) -> Table:
    rows = (
        Row(number, {"text": line.rstrip("\r\n")}, len(line))
        for number, line in enumerate(source.lines(), 1)
        if line.strip()
    )
    return Table(source, ["text"], [], rows, wanted)
