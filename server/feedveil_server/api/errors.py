"""The API's refusals."""

from typing import Any

from werkzeug.exceptions import HTTPException

CODES = {
    400: "malformed",
    401: "unknown_key",
    404: "not_found",
    405: "method_not_allowed",
    413: "too_large",
    429: "too_many_requests",
    503: "unavailable",
}


class SealedError(Exception):
    """A refusal that goes back sealed, so that the device can believe it."""

    def __init__(self, status: int, code: str, message: str, **details: int) -> None:
        self.status = status
        self.body = {"error": code, "message": message, **details}


def describe(error: HTTPException) -> dict[str, Any]:
    """The body of an unsealed refusal."""
    return {"error": CODES.get(error.code or 500, "failed"), "message": error.description}
