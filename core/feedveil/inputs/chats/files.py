"""The files inside what the user chose. Media is never unpacked."""

import re
import shutil
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO, Any, NamedTuple
from zipfile import BadZipFile, ZipFile, ZipInfo

from feedveil.inputs.chats.formats import pattern
from feedveil.inputs.chats.refusal import EXPORTS, LIMITS, Refusal

MAX_BYTES_IN_MEMORY = 50_000_000
ENCRYPTED = 1


class Source(NamedTuple):
    # With its folders, and the archives that it is in.
    path: str
    size: int
    # Gives a context manager for the file, at its start.
    open: Callable[[], Any]


def is_worth_opening(path: str) -> bool:
    plain = re.sub(r"\.\w+$", lambda end: end[0].lower(), path)
    return bool(pattern(EXPORTS["worth_opening"]).search(plain))


def signature(start: bytes) -> str | None:
    text, known = start[:16].decode("latin-1"), EXPORTS["signatures"]
    return next((kind for kind in known if pattern(known[kind]).search(text)), None)


@contextmanager
def damage_explained(path: str) -> Iterator[None]:
    # The XML and HTML parser raises SyntaxError. JSON and JMESPath raise ValueError.
    damage = (BadZipFile, zlib.error, EOFError, NotImplementedError, RecursionError, SyntaxError)
    try:
        yield
    except Refusal:
        raise
    except (*damage, ValueError) as error:
        raise Refusal("damaged", path) from error


@contextmanager
def seekable_copy(file: IO[bytes]) -> Iterator[IO[bytes]]:
    """A large one goes to a file with no name, which nothing can leave behind."""
    with SpooledTemporaryFile(MAX_BYTES_IN_MEMORY) as copy:
        shutil.copyfileobj(file, copy)
        yield copy


class Unpacker:
    def __init__(self, size: int) -> None:
        # Attachments that could not be opened. Anyone can send one, so they stop nothing.
        self.problems: list[Refusal] = []
        self._bytes_left = max(LIMITS["free_expansion_bytes"], LIMITS["expansion"] * size)
        self._archives_left = LIMITS["inner_archives"]

    def sources(self, file: IO[bytes], path: str, depth: int = 0) -> Iterator[Source]:
        size = file.seek(0, 2)
        file.seek(0)
        kind = signature(file.read(16))
        file.seek(0)
        if not kind:
            yield Source(path, size, partial(nullcontext, file))
            return
        if kind != "archive":
            raise Refusal(kind, path)
        if depth >= LIMITS["nesting"]:
            raise Refusal("nested", path)
        with damage_explained(path):
            archive = ZipFile(file)
        for entry in self._wanted(archive, path):
            name = entry.filename.replace("\\", "/")
            source = Source(f"{path}/{name}", entry.file_size, partial(archive.open, entry))
            is_archive = name.lower().endswith(".zip")
            yield from self._inner(source, depth + 1) if is_archive else [source]

    def _inner(self, source: Source, depth: int) -> Iterator[Source]:
        self._archives_left -= 1
        try:
            if self._archives_left < 0:
                raise Refusal("nested", source.path)
            with damage_explained(source.path), source.open() as file, seekable_copy(file) as copy:
                yield from self.sources(copy, source.path, depth)
        except Refusal as refusal:
            self.problems.append(refusal)

    def _wanted(self, archive: ZipFile, path: str) -> list[ZipInfo]:
        entries = archive.infolist()
        if len(entries) > LIMITS["entries"]:
            raise Refusal("too-large", path)
        if any(entry.flag_bits & ENCRYPTED for entry in entries):
            raise Refusal("password", path)
        if any(entry.header_offset < 0 for entry in entries):
            raise Refusal("damaged", path)
        wanted = [entry for entry in entries if is_worth_opening(entry.filename)]
        if sum(entry.file_size for entry in wanted or entries) > self._bytes_left:
            raise Refusal("expanding", path)
        self._bytes_left -= sum(entry.file_size for entry in wanted)
        return wanted
