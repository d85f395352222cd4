"""Other ways to read a text, for disguises that a normaliser's replacements cannot undo. Each is
scored beside the text itself, so that a disguised part cannot hide a plain one."""

import re

from feedveil.contract import read_json

_LETTERS = read_json("upside_down.json")
_TURN = str.maketrans(_LETTERS["upright"][::-1], _LETTERS["turned"][::-1])
_TURN_BACK = str.maketrans(_LETTERS["turned"], _LETTERS["upright"])
_TURNED = re.compile(f"[{_LETTERS['telling']}]")
# A screen shows this run from right to left.
_OVERRIDDEN = re.compile("\u202e([^\u202c\n]*)")
# The normaliser would drop these as handles.
_WORDS_AS_HANDLES = re.compile(r"^\s*@[^\s@]+\s+@[^\s@]+\s*$|@[^\s@]+\s+@[^\s@]+\s+@")


def turned_over(text: str) -> str:
    return text.translate(_TURN)[::-1]


def other_spellings(text: str) -> list[str]:
    found = []
    if "@" in text and _WORDS_AS_HANDLES.search(text):
        found.append(text.replace("@", ""))
    if not text.isascii():
        if "\u202e" in text:
            found.append(_OVERRIDDEN.sub(lambda run: run[1][::-1], text))
        if _TURNED.search(text):
            upright = text.translate(_TURN_BACK)
            found += (upright[::-1], upright)
    return found
