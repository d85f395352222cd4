"""Disguises that the normaliser cannot undo, because a symbol has several readings.

Each respelling gets a token of its own, which the graph reads as the plain word.
"""

import re
import string
from collections import Counter
from collections.abc import Iterator

from feedveil_export.data.normaliser import LEET

# The normaliser has already read 1 as i, also where it stood for l.
STAND_INS = (("a", "@"), ("i", "!"), ("l", "i"), ("l", "|"), ("b", "8"), ("g", "9"))
COMMON_WORDS = 1800
TELLING_WORDS = 400


def respellings(in_attacks: Counter[str], overall: Counter[str]) -> dict[str, str]:
    """Respelling to word, for the words that attacks use most."""
    words = [w for w, _ in in_attacks.most_common() if w.isascii() and w.isalpha() and len(w) > 1]
    common = words[:COMMON_WORDS]
    telling = sorted(words, key=lambda word: -in_attacks[word] / (overall[word] + 150))
    found: dict[str, str] = {}
    for word in [*common, *telling[:COMMON_WORDS]]:
        for spelling in _disguised(word):
            found.setdefault(spelling, word)
    for word in telling[:TELLING_WORDS]:
        for spelling in _mistyped(word):
            found.setdefault(spelling, word)
    # Digits have been folded to letters, and 1107 must not read as a slip for "idiot".
    from_digits = {*LEET, *string.digits}
    return {spelling: word for spelling, word in found.items() if set(spelling) - from_digits}


def _disguised(word: str) -> Iterator[str]:
    for letter, stand_in in STAND_INS:
        if letter in word:
            for spelling in (word.replace(letter, stand_in), word.replace(letter, stand_in, 1)):
                # A last "!" is punctuation.
                if not spelling.endswith("!"):
                    yield _as_normalised(spelling)
    for symbols in ("a@li", "a@i!", "i!li", "a@i!li"):
        spelling = word.translate(str.maketrans(symbols[::2], symbols[1::2]))
        if not spelling.endswith("!"):
            yield _as_normalised(spelling)
    # Stretching a double letter leaves one of it.
    yield re.sub(r"(.)\1", r"\1", word)


def _as_normalised(spelling: str) -> str:
    return re.sub(r"(.)\1\1+", r"\1", spelling)


def _mistyped(word: str) -> Iterator[str]:
    for i in range(1, len(word) - 1):
        # The normaliser drops the star of "k*ll", which leaves a word with no vowel.
        if len(word) >= 5 or (len(word) == 4 and word[i] in "aeiou"):
            yield word[:i] + word[i + 1 :]
        if len(word) >= 5:
            yield word[:i] + word[i + 1] + word[i] + word[i + 2 :]
