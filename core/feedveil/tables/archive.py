"""The zip archive of an .xlsx file, which refuses to unpack into more than a real one does."""

import io
from typing import IO, Any
from xml.parsers import expat
from zipfile import ZipFile

from openpyxl.xml.constants import SHEET_MAIN_NS

from feedveil.errors import FeedveilError

MAX_UNPACKED_BYTES = 500_000_000
# Real sheets pack about tenfold.
MAX_EXPANSION = 100
# openpyxl empties a sheet's rows, and the shared strings, as it reads them. It holds all other XML.
ROW, SHARED_STRING = (f"{SHEET_MAIN_NS} {name}" for name in ("row", "si"))
# Real ones differ from each other, so each takes at least a packed byte.
FEW_STREAMED, MAX_STREAMED = 100_000, 5_000_000
MAX_HELD_BYTES = 30_000_000
COST_OF_AN_ELEMENT = 60
# A sheet is read up to three times, but a crafted workbook can name one part again and again.
MAX_PASSES = 4
COST_OF_OPENING = 20_000


class Archive(ZipFile):
    def __init__(self, name: str, packed: bytes) -> None:
        super().__init__(io.BytesIO(packed))
        self._name = name
        self.streamed = ROW
        size = sum(part.file_size for part in self.infolist())
        limit = min(MAX_UNPACKED_BYTES, max(10_000_000, MAX_EXPANSION * len(packed)))
        if size > limit:
            raise FeedveilError(f"{name} unpacks to {size:,} bytes, past the limit of {limit:,}.")
        self._bytes_left = MAX_PASSES * limit

    def open(self, name: Any, *_: Any, **__: Any) -> Any:
        return io.BufferedReader(self._part(name, self.streamed))

    def read(self, name: Any, pwd: bytes | None = None) -> bytes:
        with self._part(name, streamed=None) as part:
            return part.readall()

    def _part(self, name: str, streamed: str | None) -> "_Part":
        most = min(FEW_STREAMED + self.getinfo(name).compress_size, MAX_STREAMED)
        return _Part(self, super().open(name), streamed, most)

    def spend(self, size: int) -> None:
        self._bytes_left -= size
        if self._bytes_left < 0:
            raise self.refusal("too many sheets")

    def refusal(self, excess: str) -> FeedveilError:
        return FeedveilError(f"{self._name} has {excess}. Save its table as CSV.")


class _Part(io.RawIOBase):
    """One XML file of the archive, weighed on its way to openpyxl."""

    def __init__(self, archive: Archive, file: IO[bytes], streamed: str | None, most: int) -> None:
        self._archive, self._file, self._streamed = archive, file, streamed
        self._streamed_left = most
        self._size = self._held = 0
        self._held_before_row = self._row_start = 0
        self._parser = expat.ParserCreate(namespace_separator=" ")
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._parser.StartDoctypeDeclHandler = self._doctype
        archive.spend(COST_OF_OPENING)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._file.read(len(buffer))
        buffer[: len(data)] = data
        self._archive.spend(len(data))
        self._size += len(data)
        self._parser.Parse(data)
        if self._size + self._held > MAX_HELD_BYTES or self._streamed_left < 0:
            raise self._archive.refusal("far more markup than a spreadsheet needs")
        return len(data)

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if name == self._streamed:
            self._held_before_row, self._row_start = self._held, self._parser.CurrentByteIndex
        self._held += COST_OF_AN_ELEMENT

    def _end(self, name: str) -> None:
        if name == self._streamed:
            self._held = self._held_before_row - (self._parser.CurrentByteIndex - self._row_start)
            self._streamed_left -= 1

    def _doctype(self, *_: object) -> None:
        # Its entities could expand a second time.
        raise self._archive.refusal("a DOCTYPE, which no spreadsheet writes")
