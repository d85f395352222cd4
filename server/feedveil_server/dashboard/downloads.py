"""Sending a file that may be too large to build in memory."""

from collections.abc import Callable
from tempfile import SpooledTemporaryFile
from typing import IO

from flask import Response, send_file

from feedveil_server.dashboard.templating import today

LARGEST_IN_MEMORY = 16 * 2**20


def download(name: str, extension: str, write: Callable[[IO[bytes]], object]) -> Response:
    """Built whole before it is sent, so that a failure shows as an error and not a short file."""
    file = SpooledTemporaryFile(LARGEST_IN_MEMORY)  # noqa: SIM115 (send_file closes it)
    write(file)
    file.seek(0)
    types = {"csv": "text/csv", "html": "text/html", "zip": "application/zip"}
    types["backup"] = "application/octet-stream"
    response = send_file(
        file, types[extension], as_attachment=True, download_name=f"{name}-{today()}.{extension}"
    )
    response.headers["Cache-Control"] = "no-store"
    return response
