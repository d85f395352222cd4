"""The sheet of an .xlsx workbook that holds the table."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice, zip_longest
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from feedveil.errors import FeedveilError
from feedveil.inputs.tables.columns import Column
from feedveil.inputs.tables.grid import SAMPLE_ROWS, Cells, best_header, grid_table
from feedveil.inputs.tables.source import MAX_ROW_CHARACTERS, Source
from feedveil.inputs.tables.survey import Survey
from feedveil.inputs.tables.table import Table, Valueless

MAX_PACKED_BYTES = 100_000_000


def workbook_table(source: Source, wanted: Sequence[Column], chosen: str | None) -> Table:
    """From the chosen sheet, or the one with the wanted columns, or the first that is in use."""
    packed = io.BytesIO()
    for chunk in source.chunks():
        packed.write(chunk)
        if packed.tell() > MAX_PACKED_BYTES:
            raise FeedveilError(
                f"{source.name} is over {MAX_PACKED_BYTES:,} bytes. Save it as CSV."
            )
    with _damage_explained(source):
        survey = Survey(source.name, ZipFile(packed), source.position)
        packed.seek(0)
        book = CalamineWorkbook.from_filelike(packed)
    sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    named = [each for each in sheets if not chosen or each.name.casefold() == chosen.casefold()]
    if chosen and not named:
        names = ", ".join(repr(each.name) for each in sheets[:20])
        raise FeedveilError(f"{source.name} has no sheet {chosen!r}. Its sheets are: {names}.")
    tables = []
    for sheet in named:
        sample = list(islice(_cells(source, book, survey, sheet.name), SAMPLE_ROWS))
        if header := best_header(sample, wanted):
            # A lone heading, or a hidden sheet, loses to a table in plain sight.
            claim = header.named, sheet.visible == SheetVisibleEnum.Visible, header.width > 1
            tables.append((claim, sheet.name, sample))
    if not tables:
        raise FeedveilError(f"{source.name} is empty: it has no header row.")
    strongest, name, sample = max(tables, key=lambda table: table[0])
    rivals = [repr(rival) for claim, rival, _ in tables if claim == strongest]
    if strongest[0] and len(rivals) > 1:
        raise FeedveilError(
            f"{source.name} has a table on more than one sheet: {', '.join(rivals[:20])}. "
            "Choose one with --sheet."
        )
    table = grid_table(source, sample, _cells(source, book, survey, name), wanted)
    if len(tables) > 1:
        table.notes.insert(0, f"Only the sheet {name!r} is read. Choose another with --sheet.")
    return table


def _cells(source: Source, book: CalamineWorkbook, survey: Survey, name: str) -> Iterator[Cells]:
    with _damage_explained(source):
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        gaps: dict[int, list[int]] = {}
        for number, column in survey.valueless(name):
            gaps.setdefault(number, []).append(column)
        # calamine leaves out the empty columns on the left, but not the empty rows above.
        margin = [""] * sheet.start[1] if sheet.start else []
        rows = zip_longest(sheet.iter_rows() if sheet.start else (), range(max(gaps, default=0)))
        for number, (row, _) in enumerate(rows, 1):
            cells = margin + [_as_text(value) for value in row or ()]
            for column in gaps.get(number, ()):
                cells += [""] * (column - len(cells))
                cells[column - 1] = Valueless("=?")
            if sum(map(len, cells)) > MAX_ROW_CHARACTERS:
                raise FeedveilError(
                    f"Row {number} of {source.name} is over {MAX_ROW_CHARACTERS:,} characters."
                )
            yield cells


def _as_text(value: object) -> str:
    """A workbook stores every number as a float."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


@contextmanager
def _damage_explained(source: Source) -> Iterator[None]:
    try:
        yield
    except FeedveilError:
        raise
    except Exception as error:  # A damaged workbook can fail in zipfile, XML or calamine.
        cause = str(error)[:200]
        raise FeedveilError(f"{source.name} is not a readable .xlsx file ({cause}).") from error
