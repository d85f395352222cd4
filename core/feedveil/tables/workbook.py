"""The first sheet of an .xlsx workbook that has anything in it."""

import io
import warnings
import zipfile
from collections.abc import Iterator

from feedveil.errors import FeedveilError
from feedveil.tables.grid import Cells
from feedveil.tables.source import Source

MAX_PACKED_BYTES = 100_000_000
MAX_UNPACKED_BYTES = 500_000_000
# Real sheets pack about tenfold.
MAX_EXPANSION = 100
# Excel's own limit.
MAX_ROWS = 1_048_576


def workbook_cells(source: Source) -> Iterator[Cells]:
    import openpyxl

    packed = io.BufferedReader(source).read(MAX_PACKED_BYTES + 1)
    try:
        _check_size(source.name, packed)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(packed), read_only=True, data_only=True)
        for sheet in book.worksheets:
            # Some writers state a wrong size, which would cut rows off.
            sheet.reset_dimensions()
            if any(any(row) for row in sheet.iter_rows(max_row=MAX_ROWS, values_only=True)):
                yield from _as_text(sheet.iter_rows(max_row=MAX_ROWS, values_only=True))
                return
    except FeedveilError:
        raise
    except Exception as error:  # A damaged workbook can fail in zipfile, XML or openpyxl.
        raise FeedveilError(f"{source.name} is not a readable .xlsx file ({error}).") from error


def _as_text(rows: Iterator[tuple[object, ...]]) -> Iterator[Cells]:
    for row in rows:
        yield ["" if value is None else str(value) for value in row]


def _check_size(name: str, packed: bytes) -> None:
    if len(packed) > MAX_PACKED_BYTES:
        raise FeedveilError(f"{name} is over {MAX_PACKED_BYTES:,} bytes. Save it as CSV.")
    size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(packed)).infolist())
    limit = min(MAX_UNPACKED_BYTES, max(10_000_000, MAX_EXPANSION * len(packed)))
    if size > limit:
        raise FeedveilError(f"{name} unpacks to {size:,} bytes, past the limit of {limit:,}.")
