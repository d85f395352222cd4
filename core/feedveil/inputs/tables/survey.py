"""A look through an .xlsx file's markup before calamine loads it.

calamine holds a sheet as one full rectangle, with a copy of each text, so a small file could take
all the memory. It also cannot tell an empty cell from a formula that was never worked out.
"""

import re
from collections import defaultdict
from contextlib import suppress
from functools import cache
from xml.parsers import expat
from zipfile import ZipFile

from feedveil.errors import FeedveilError

MAX_UNPACKED_BYTES = 500_000_000
# Real sheets pack about tenfold.
MAX_EXPANSION = 100
MAX_CELLS = 20_000_000
MAX_SHEETS = 1000


@cache
def _column_number(letters: str) -> int:
    return sum((ord(each) - 64) * 26**place for place, each in enumerate(letters.upper()[::-1]))


class Survey:
    def __init__(self, name: str, archive: ZipFile, packed_size: int) -> None:
        self._name = name
        size = sum(part.file_size for part in archive.infolist())
        limit = min(MAX_UNPACKED_BYTES, max(10_000_000, MAX_EXPANSION * packed_size))
        if size > limit:
            raise FeedveilError(f"{name} unpacks to {size:,} bytes, past the limit of {limit:,}.")
        archive.getinfo("xl/workbook.xml")
        self._valueless: dict[str, set[tuple[int, int]]] = defaultdict(set)
        self._sheets: dict[str, str] = {}
        self._targets: dict[str, str] = {}
        self._lengths = [0]
        self._uses: dict[int, int] = defaultdict(int)
        self._cells = 0
        for part in archive.infolist():
            self._read(archive, part.filename)
        lengths = self._lengths[1:]
        if sum(n * self._uses.get(index, 0) for index, n in enumerate(lengths)) > 2 * limit:
            raise self._refusal(f"over {2 * limit:,} characters in its cells")
        if len(self._sheets) > MAX_SHEETS or len(set(map(self._part, self._sheets))) < len(
            self._sheets
        ):
            raise self._refusal("too many sheets")

    def valueless(self, sheet: str) -> set[tuple[int, int]]:
        """The row and column, from 1, of each formula that has an error or no saved value."""
        return self._valueless[self._part(sheet)]

    def _part(self, sheet: str) -> str:
        return "xl/" + re.sub("^/?xl/", "", self._targets.get(self._sheets[sheet], ""))

    def _read(self, archive: ZipFile, part: str) -> None:
        self._at, self._inside, self._type, self._value = part, "", "", ""
        self._row = self._column = self._height = self._width = 0
        self._has_formula = False
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = self._text, self._doctype
        # Pictures and drawings need not be XML.
        ignored = () if part.endswith((".xml", ".rels")) else (expat.ExpatError,)
        with archive.open(part) as file, suppress(*ignored):
            parser.ParseFile(file)
        self._cells += self._height * self._width
        if self._cells > MAX_CELLS:
            raise self._refusal(f"over {MAX_CELLS:,} cells, counting the empty ones between")

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._inside = tag = name.rpartition(":")[2]
        if tag == "c":
            place = attributes.get("r", "")
            letters = place.rstrip("0123456789")
            self._column = _column_number(letters[:9]) if letters else self._column + 1
            self._row = int(place[len(letters) :] or self._row)
            self._type, self._value, self._has_formula = attributes.get("t", ""), "", False
        elif tag == "f":
            self._has_formula = True
        elif tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 1)), 0
        elif tag == "si":
            self._lengths.append(0)
        elif tag == "sheet" and self._at == "xl/workbook.xml":
            ids = (value for key, value in attributes.items() if key.endswith(":id"))
            self._sheets[attributes["name"]] = next(ids, "")
        elif tag == "Relationship" and self._at == "xl/_rels/workbook.xml.rels":
            self._targets[attributes["Id"]] = attributes["Target"]

    def _text(self, text: str) -> None:
        if self._inside in ("v", "t") and self._row:
            self._value = (self._value + text)[:20]
        elif self._inside == "t" and "sharedstrings" in self._at.lower():
            self._lengths[-1] += len(text)

    def _end(self, name: str) -> None:
        self._inside = ""
        if name.rpartition(":")[2] != "c" or not (self._value or self._has_formula or self._type):
            return
        self._height, self._width = max(self._height, self._row), max(self._width, self._column)
        if self._type == "s":
            self._uses[int(self._value or 0)] += 1
        elif self._type == "e" or (self._has_formula and not self._value and self._type != "str"):
            self._valueless[self._at].add((self._row, self._column))

    def _doctype(self, *_: object) -> None:
        # Its entities could expand a second time.
        raise self._refusal("a DOCTYPE, which no spreadsheet writes")

    def _refusal(self, excess: str) -> FeedveilError:
        return FeedveilError(f"{self._name} has {excess}. Save its table as CSV.")
