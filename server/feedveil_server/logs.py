"""The server's log, which never holds message text or secrets."""

import logging
import traceback

log = logging.getLogger("feedveil.server")


def log_failure(where: str, error: BaseException) -> None:
    """Say where it failed, but not the exception's message: that can quote a post or a password."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("%s in %s\n%s", type(error).__name__, where, frames)
