"""Files on disk: telling one from a pipe or a terminal, and replacing one whole."""

import io
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from feedveil.errors import FeedveilError


def file_size(file: IO[bytes]) -> int | None:
    """None for anything that is not a file on disk."""
    try:
        status = os.fstat(file.fileno())
    except io.UnsupportedOperation:
        return None
    return status.st_size if stat.S_ISREG(status.st_mode) else None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary path that takes the place of `path` only if the block completes."""
    try:
        scratch = TemporaryDirectory(prefix=".feedveil-", dir=path.parent)
    except OSError as error:
        raise FeedveilError(f"Cannot write in {path.parent}: {error.strerror}.") from error
    with scratch as folder:
        draft = Path(folder, path.name)
        yield draft
        draft.replace(path)
