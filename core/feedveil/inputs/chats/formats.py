"""The formats of contract/formats/, whose README explains each key."""

import json
import re
from functools import cache
from importlib.resources import files
from typing import Any

from feedveil import contract

Format = dict[str, Any]

OPENING_CHARACTERS, OPENING_LINES = 20_000, 20
# The languages' own trimming differs on rare characters.
BLANK = " \t\r\n\u00a0\u200e\u200f"


@cache
def formats() -> list[Format]:
    paths = sorted((files(contract) / "formats").iterdir(), key=lambda path: path.name)
    apps = [json.loads(path.read_bytes()) for path in paths if path.name.endswith(".json")]
    return [
        {**app, **own, **{key: app.get(key, []) + own.get(key, []) for key in ("strip", "notices")}}
        for app in apps
        for own in app["formats"]
    ]


@cache
def pattern(source: str) -> re.Pattern[str]:
    """The contract's patterns are written as for JavaScript."""
    return re.compile(re.sub(r"\(\?<(?=\w)", "(?P<", source), re.ASCII | re.DOTALL)


def without(source: str | None, text: str) -> str:
    return pattern(source).sub("", text) if source else text


def line_pattern(format: Format, source: str) -> re.Pattern[str]:
    """A pattern that matches at the start of any line, with its {pieces} filled in."""

    def filled(text: str) -> str:
        return re.sub(r"\{([a-z]+)\}", lambda gap: f"(?:{filled(format['pieces'][gap[1]])})", text)

    return pattern(rf"(?<![^\n]){filled(source)}")


def recognise(path: str, text: str) -> Format | None:
    return next((each for each in formats() if _fits(each, path, text)), None)


def _fits(format: Format, path: str, text: str) -> bool:
    if "recognise" not in format:
        return _opens_with_headers(format, text)
    return any(
        pattern(sign.get("path", "")).search(path)
        and all(pattern(each).search(text) for each in sign.get("content", []))
        for sign in format["recognise"]
    )


def _opens_with_headers(format: Format, text: str) -> bool:
    """A table or a note can quote a chat, so one header that comes late is not enough."""
    lines = [line for line in text[:OPENING_CHARACTERS].split("\n") if line.strip(BLANK)]
    for header in format["headers"]:
        matches = list(map(line_pattern(format, header).match, lines[:OPENING_LINES]))
        if any(matches[:1]) or 2 * sum(map(bool, matches)) > len(matches):
            return True
    return False
