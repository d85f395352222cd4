"""The sheet of an .xlsx workbook that holds the table."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.escape import unescape

from feedveil.errors import FeedveilError
from feedveil.tables.archive import MAX_UNPACKED_BYTES, ROW, SHARED_STRING, Archive
from feedveil.tables.grid import Cells, Rank, best_header, grid_table, row_size
from feedveil.tables.limits import MAX_ROW_CHARACTERS, take_sample
from feedveil.tables.source import Source
from feedveil.tables.table import Column, Table

MAX_PACKED_BYTES = 100_000_000
# Excel's own limit.
MAX_ROWS = 1_048_576


class _Reader(ExcelReader):
    """What `load_workbook` uses, but reading through our archive."""

    def __init__(self, name: str, packed: bytes) -> None:
        super().__init__(io.BytesIO(packed), read_only=True, data_only=True, keep_links=False)
        self.archive = Archive(name, packed)

    def read_strings(self) -> None:
        self.archive.streamed = SHARED_STRING
        super().read_strings()
        self.archive.streamed = ROW


def workbook_table(source: Source, wanted: Sequence[Column]) -> Table:
    packed = io.BufferedReader(source).read(MAX_PACKED_BYTES + 1)
    if len(packed) > MAX_PACKED_BYTES:
        raise FeedveilError(f"{source.name} is over {MAX_PACKED_BYTES:,} bytes. Save it as CSV.")
    with _damage_explained(source), warnings.catch_warnings(action="ignore"):
        reader = _Reader(source.name, packed)
        reader.read()
    sheet = _sheet_with_table(source, reader.wb.worksheets, wanted)
    return grid_table(source, _cells(source, sheet) if sheet else iter([]), wanted)


def _sheet_with_table(source: Source, sheets: list[Any], wanted: Sequence[Column]) -> Any:
    """The one with the wanted columns, or else the first that has anything in it."""
    headers: dict[Any, Rank] = {}
    for sheet in sheets:
        if header := best_header(take_sample(_cells(source, sheet), row_size), wanted):
            headers[sheet] = header
    # A lone heading, or a hidden sheet, loses to a table in plain sight.
    claims = {
        sheet: (sheet.sheet_state == "visible", header.width > 1)
        for sheet, header in headers.items()
        if header.named
    }
    strongest = max(claims.values(), default=None)
    best = [sheet for sheet, claim in claims.items() if claim == strongest]
    if len(best) > 1:
        raise FeedveilError(
            f"{source.name} has a table on more than one sheet: "
            f"{', '.join(repr(sheet.title) for sheet in best[:10])}. "
            "Put the rows on one sheet, or save the one that you want as CSV."
        )
    return next(iter(best or headers), None)


def _cells(source: Source, sheet: Any) -> Iterator[Cells]:
    # Some writers state a wrong size, which would cut rows off.
    sheet.reset_dimensions()
    total = 0
    with _damage_explained(source):
        for number, row in enumerate(sheet.iter_rows(max_row=MAX_ROWS, values_only=True), 1):
            # A small file can repeat one long text, or leave a wide gap, in every row.
            size = sum(len(value) for value in row if isinstance(value, str))
            total += size + 8 * len(row)
            if size > MAX_ROW_CHARACTERS or total > MAX_UNPACKED_BYTES:
                raise FeedveilError(
                    f"At row {number}, {source.name} passes the limit of {MAX_ROW_CHARACTERS:,} "
                    f"characters in a row or {MAX_UNPACKED_BYTES:,} in all."
                )
            yield ["" if value is None else unescape(str(value)) for value in row]


@contextmanager
def _damage_explained(source: Source) -> Iterator[None]:
    try:
        yield
    except FeedveilError:
        raise
    except Exception as error:  # A damaged workbook can fail in zipfile, XML or openpyxl.
        cause = str(error.__cause__ or error)[:200]
        raise FeedveilError(f"{source.name} is not a readable .xlsx file ({cause}).") from error
