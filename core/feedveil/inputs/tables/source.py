"""A file or a pipe, read once, with a look at its start first."""

import codecs
import io
import os
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain, islice
from queue import Empty, Queue
from threading import Thread
from typing import IO

from feedveil.errors import FeedveilError
from feedveil.files import file_size

MAX_ROW_CHARACTERS = 2_000_000
HEAD_BYTES = 2_000_000
CHUNK_BYTES = 65_536
SAMPLE_LINES = 400
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
# Seconds of silence after which a pipe's writer is taken to be waiting for our answer.
FIRST_PAUSE, LATER_PAUSE = 0.25, 0.005


class Source:
    def __init__(self, file: IO[bytes], name: str | None = None) -> None:
        name = name or getattr(file, "name", None)
        self.name = name if isinstance(name, str) and name != "<stdin>" else "standard input"
        self.size = file_size(file)
        self.position = 0
        self._file, self._pipe = file, _pipe_reader(file) if self.size is None else None
        self._ahead: deque[bytes] = deque()
        self._lines: deque[str] = deque()
        head = bytearray(chunk := self._next_chunk())
        while chunk and len(head) < HEAD_BYTES and self._has_chunk(FIRST_PAUSE):
            head += (chunk := self._next_chunk())
        self.head = bytes(head)
        self._is_ended = not chunk

    def _next_chunk(self) -> bytes:
        if self._ahead:
            return self._ahead.popleft()
        return self._pipe.get() if self._pipe else self._file.read(CHUNK_BYTES)

    def _has_chunk(self, patience: float) -> bool:
        if self._pipe and not self._ahead:
            with suppress(Empty):
                self._ahead.append(self._pipe.get(timeout=patience))
        return not self._pipe or bool(self._ahead)

    def is_waiting(self) -> bool:
        """Whether it is a pipe that is still open, and every line that it has sent was read."""
        if not self._pipe or self._is_ended or any(map(str.strip, self._lines)):
            return False
        return not self._has_chunk(LATER_PAUSE)

    def chunks(self) -> Iterator[bytes]:
        for chunk in chain([self.head], () if self._is_ended else iter(self._next_chunk, b"")):
            self.position += len(chunk)
            yield chunk

    @cached_property
    def encoding(self) -> str:
        import chardet

        found = chardet.detect(self.head, max_bytes=HEAD_BYTES, include_encodings=ENCODINGS)
        # A start that is plain ASCII, or full of control characters, says nothing of the rest.
        return (found["encoding"] or "ascii").replace("ascii", "utf-8")

    @cached_property
    def sample(self) -> list[str]:
        """The first lines. Looking at them does not use them up."""
        text = self.head.decode(self.encoding, "replace")
        return list(islice(io.StringIO(text, newline=""), SAMPLE_LINES))

    def text(self) -> Iterator[str]:
        try:
            yield from codecs.iterdecode(self.chunks(), self.encoding)
        except UnicodeError as error:
            raise FeedveilError(
                f"{self.name} is not {self.encoding} text. Save it as UTF-8 CSV or as .xlsx."
            ) from error

    def lines(self) -> Iterator[str]:
        rest, number = "", 0
        for piece in chain(self.text(), [""]):
            self._lines.extend(io.StringIO(rest + piece, newline=""))
            rest = self._lines.pop() if piece and not piece.endswith("\n") else ""
            while self._lines or len(rest) > MAX_ROW_CHARACTERS:
                number += 1
                line = self._lines.popleft() if self._lines else rest
                if len(line) > MAX_ROW_CHARACTERS:
                    raise FeedveilError(
                        f"Line {number} of {self.name} is over {MAX_ROW_CHARACTERS:,} characters."
                    )
                yield line


def _pipe_reader(file: IO[bytes]) -> "Queue[bytes] | None":
    """On every system, a thread can tell whether a pipe has more without waiting for it."""
    try:
        descriptor = file.fileno()
    except io.UnsupportedOperation:
        return None
    chunks: Queue[bytes] = Queue(32)

    def read() -> None:
        with suppress(OSError):
            while chunk := os.read(descriptor, CHUNK_BYTES):
                chunks.put(chunk)
        chunks.put(b"")

    Thread(target=read, daemon=True).start()
    return chunks
