""".xlsx files, sound and crafted."""

import io
import random
import zipfile

import openpyxl

NAMESPACE = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
HEADER = '<row><c t="inlineStr"><is><t>text</t></is></c></row>'


def as_xlsx(*sheets):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Sheet {number}")
        for row in rows:
            sheet.append(row)
    book.save(buffer)
    return buffer.getvalue()


def crafted(rows="", *, strings="", after="", doctype="", styles=None, ballast=0):
    """A sheet of this XML under a header. `ballast` bytes make it look less compressed."""
    with zipfile.ZipFile(io.BytesIO(as_xlsx([]))) as sound:
        parts = {name: sound.read(name).decode() for name in sound.namelist()}
    parts["xl/worksheets/sheet1.xml"] = (
        f'{doctype}<worksheet {NAMESPACE}><dimension ref="A1"/>'
        f"<sheetData>{HEADER}{rows}</sheetData>{after}</worksheet>"
    )
    parts["xl/sharedStrings.xml"] = f"<sst {NAMESPACE}>{strings}</sst>"
    if styles:
        parts["xl/styles.xml"] = f"<styleSheet {NAMESPACE}>{styles}</styleSheet>"
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
        archive.writestr("ballast", random.Random(0).randbytes(ballast))
    return buffer.getvalue()
