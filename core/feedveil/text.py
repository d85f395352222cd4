"""Keeping a bully's text as text, wherever it is written."""

import re

from feedveil.contract import read_json

_SURROGATE = re.compile("[\ud800-\udfff]")
_DIRECTION = "\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"
DIRECTION_MARKS = re.compile(f"[{_DIRECTION}]")
# JSON leaves these raw, but terminals act on them.
_RAW_IN_JSON = re.compile(f"[\x7f-\x9f\u2028\u2029{_DIRECTION}\ud800-\udfff]")
_TERMINAL_CONTROL = re.compile(f"[\x00-\x1f\x7f-\x9f\u2028\u2029{_DIRECTION}\ud800-\udfff]")
# A spreadsheet set to another separator starts a new cell after ; or a tab or line break.
_FORMULA_START = re.compile(read_json("spreadsheet.json")["formula_start"])
_NUMBER = re.compile(r"[+-]?[0-9]+([.,][0-9]+)?([eE][+-]?[0-9]+)?")


def well_formed(text: str) -> str:
    """Lone surrogates, which UTF-8 cannot hold, become U+FFFD."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def terminal_safe(text: str) -> str:
    """One line that cannot move the cursor, recolour the screen or reverse its neighbours."""
    return _TERMINAL_CONTROL.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def json_safe(encoded: str) -> str:
    """The same JSON, with an escape for each character that a terminal would act on."""
    return _RAW_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", encoded)


def without_formulas(text: str) -> str:
    """An apostrophe before whatever a spreadsheet would run as a formula."""
    return _FORMULA_START.sub(r"\1'", text)


def spreadsheet_safe(text: str) -> str:
    """The same, but a number such as -1 stays a number."""
    return text if _NUMBER.fullmatch(text) else without_formulas(text)
