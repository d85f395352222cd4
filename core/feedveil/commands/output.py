"""Writing results so that a failure leaves nothing half-written."""

import os
import signal
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import click

from feedveil.errors import FeedveilError
from feedveil.files import file_size, replacing
from feedveil.text import terminal_safe

# Windows has no SIGHUP.
STOP_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def tell(*notes: str) -> None:
    """Beside the result, never in it."""
    for note in notes:
        click.echo(terminal_safe(note), err=True)


def format_named_by(output: Path | None, suffixes: Mapping[str, str]) -> str:
    if output and output.suffix.lower() not in suffixes:
        raise click.UsageError(
            f"End --output's name in one of {', '.join(suffixes)}, or add --format."
        )
    return suffixes[output.suffix.lower()] if output else "table"


@contextmanager
def destination(output: Path | None, inputs: Sequence[Path]) -> Iterator[BinaryIO]:
    """A file is replaced whole, or not at all. Only its owner can read it, as it names people."""
    if output is None:
        yield sys.stdout.buffer
        return
    if output.exists() and not output.is_file():
        with output.open("wb") as device:
            yield device
        return
    if output.exists() and any(_is_same(output, each) for each in inputs):
        raise FeedveilError(f"{output} is the input itself. Choose another --output.")
    with _unwinding_when_stopped(), replacing(output.resolve()) as draft:
        draft.touch(0o600)
        with draft.open("wb") as file:
            yield file


def _is_same(output: Path, source: Path) -> bool:
    with suppress(OSError):
        status = os.fstat(sys.stdin.fileno()) if str(source) == "-" else source.stat()
        return os.path.samestat(output.stat(), status)
    return False


@contextmanager
def _unwinding_when_stopped() -> Iterator[None]:
    """By default these signals end Python on the spot, which would leave the draft behind."""
    caught = [each for each in STOP_SIGNALS if signal.getsignal(each) == signal.SIG_DFL]
    for each in caught:
        signal.signal(each, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        for each in caught:
            signal.signal(each, signal.SIG_DFL)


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
