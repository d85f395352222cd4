"""A file or a pipe, read once, with a look at its start first."""

import io
from collections.abc import Iterator
from typing import Any, BinaryIO

from feedveil.errors import FeedveilError
from feedveil.files import file_size
from feedveil.tables.limits import MAX_ROW_CHARACTERS

HEAD_BYTES = 2_000_000
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


class Source(io.RawIOBase):
    def __init__(self, file: BinaryIO) -> None:
        name = getattr(file, "name", None)
        self.name = name if isinstance(name, str) and name != "<stdin>" else "standard input"
        self.size = file_size(file)
        self.head = file.read(HEAD_BYTES)
        self.position = 0
        self._file = file

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self.head[self.position : self.position + len(buffer)] or self._file.read(
            len(buffer)
        )
        buffer[: len(data)] = data
        self.position += len(data)
        return len(data)

    def lines(self) -> Iterator[str]:
        import chardet

        found = chardet.detect(self.head, max_bytes=HEAD_BYTES, include_encodings=ENCODINGS)
        # A start that is plain ASCII, or full of control characters, says nothing of the rest.
        encoding = (found["encoding"] or "ascii").replace("ascii", "utf-8")
        text = io.TextIOWrapper(io.BufferedReader(self), encoding, newline="")
        number = 0
        try:
            while line := text.readline(MAX_ROW_CHARACTERS + 1):
                number += 1
                if len(line) > MAX_ROW_CHARACTERS:
                    raise FeedveilError(
                        f"Line {number} of {self.name} is over {MAX_ROW_CHARACTERS:,} characters."
                    )
                yield line
        except UnicodeError as error:
            raise FeedveilError(
                f"{self.name} is not {encoding} text after line {number}. "
                "Save it as UTF-8 CSV or as .xlsx."
            ) from error
