"""Telling a file on disk from a pipe or a terminal."""

import io
import os
import stat
from typing import BinaryIO


def file_size(file: BinaryIO) -> int | None:
    """None for anything that is not a file on disk."""
    try:
        status = os.fstat(file.fileno())
    except io.UnsupportedOperation:
        return None
    return status.st_size if stat.S_ISREG(status.st_mode) else None
