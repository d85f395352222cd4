"""Writing results so that a failure leaves nothing half-written."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import click

from feedveil.errors import FeedveilError
from feedveil.files import file_size, replacing


def format_named_by(output: Path | None, suffixes: Mapping[str, str]) -> str:
    if output and output.suffix.lower() not in suffixes:
        raise click.UsageError(
            f"End --output's name in one of {', '.join(suffixes)}, or add --format."
        )
    return suffixes[output.suffix.lower()] if output else "table"


@contextmanager
def destination(output: Path | None, source: BinaryIO) -> Iterator[BinaryIO]:
    """A file is replaced whole, or not at all. Only its owner can read it, as it names people."""
    if output is None:
        yield sys.stdout.buffer
        return
    if output.exists() and not output.is_file():
        with output.open("wb") as device:
            yield device
        return
    if output.exists() and os.path.samestat(output.stat(), os.fstat(source.fileno())):
        raise FeedveilError(f"{output} is the input itself. Choose another --output.")
    with replacing(output.resolve()) as draft:
        draft.touch(0o600)
        with draft.open("wb") as file:
            yield file


def write_whole(out: BinaryIO, text: str) -> None:
    """If a file cannot take all of it, it takes none."""
    # Past any buffer, which would write its remainder, or fail again, as the program ends.
    raw = getattr(out, "raw", out)
    size = file_size(raw)
    left = memoryview(text.encode())
    try:
        while left:
            left = left[raw.write(left) :]
    except OSError:
        if size is not None:
            raw.truncate(size)
            raw.seek(size)
        raise
