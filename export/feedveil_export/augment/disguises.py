"""Ways to slip an attack past a filter, for training against and for measuring."""

import random
import re
from collections.abc import Callable, Mapping, Sequence

from feedveil_export.augment.swaps import NAMES
from feedveil_export.data.normaliser import LOOK_ALIKES

Disguise = Callable[[str, random.Random], str]

LEET = {"a": "4@", "e": "3", "i": "1!", "l": "1l", "o": "0", "s": "5$", "t": "7t"}
# Where "a" is in the bold, italic, script, monospace, full-width and circled alphabets.
STYLED_ALPHABETS = (0x1D41A, 0x1D622, 0x1D4EA, 0x1D68A, 0xFF41, 0x24D0)
INVISIBLE = "\u200b\u200c\u200d\u2060\u00ad\ufeff"
_WORD = re.compile(r"[A-Za-z]+")


def _substitute(text: str, options: Mapping[str, Sequence[str]], chance: random.Random) -> str:
    chosen = {letter: chance.choice(stand_ins) for letter, stand_ins in options.items()}
    rate = chance.choice((0.4, 1.0))
    return "".join(chosen.get(c, c) if chance.random() < rate else c for c in text.lower())


def _each_word(text: str, chance: random.Random, change: Callable[[str], str]) -> str:
    shortest = chance.choice((1, 4, 4, max(map(len, _WORD.findall(text)), default=1)))
    return _WORD.sub(lambda word: change(word[0]) if len(word[0]) >= shortest else word[0], text)


def leet(text: str, chance: random.Random) -> str:
    return _substitute(text, LEET, chance)


def look_alike(text: str, chance: random.Random) -> str:
    return _substitute(text, LOOK_ALIKES, chance)


def styled(text: str, chance: random.Random) -> str:
    start = chance.choice(STYLED_ALPHABETS)
    return re.sub("[a-z]", lambda letter: chr(start + ord(letter[0]) - ord("a")), text.lower())


def invisible(text: str, chance: random.Random) -> str:
    return _each_word(text, chance, chance.choice(INVISIBLE).join)


def spaced(text: str, chance: random.Random) -> str:
    return _each_word(text, chance, " ".join)


def dotted(text: str, chance: random.Random) -> str:
    return _each_word(text, chance, chance.choice("...-_*").join)


def stretched(text: str, chance: random.Random) -> str:
    letters = chance.choice(("[aeiou]", "[aeiou]", ".$"))
    count = chance.choice((0, 1))

    def stretch(word: str) -> str:
        return re.sub(letters, lambda letter: letter[0] * chance.randint(3, 6), word, count=count)

    return _each_word(text, chance, stretch)


def mistyped(text: str, chance: random.Random) -> str:
    """One slip in one longer word: a letter lost, doubled or swapped, or a space out of place."""
    words = [word for word in _WORD.finditer(text) if len(word[0]) > 3]
    if not words:
        return text
    word = chance.choice(words)
    i = chance.randrange(word.start() + 1, word.end() - 1)
    before, letter, after = text[:i], text[i], text[i + 1 :]
    slips = (after, letter * 2 + after, after[0] + letter + after[1:], f" {letter}{after}")
    return before + chance.choice(slips)


def with_mention(text: str, chance: random.Random) -> str:
    """Someone's handle, last or between two words. The normaliser drops those that come first."""
    name = chance.choice(NAMES) + chance.choice(("", "_", ".", "x", "_yt", "the"))
    letters = "".join(chance.choices("abcdefghijklmnopqrstuvwxyz", k=chance.randint(0, 6)))
    words = text.split()
    place = chance.choice((len(words), chance.randint(0, len(words))))
    number = chance.choice(("", chance.randrange(100), chance.randrange(10_000)))
    return " ".join([*words[:place], f"@{name}{letters}{number}", *words[place:]])


DISGUISES: dict[str, Disguise] = {
    disguise.__name__: disguise
    for disguise in (leet, look_alike, styled, invisible, spaced, dotted, stretched)
}
# The normaliser undoes the others completely, so they have nothing to teach.
WORTH_TRAINING = (leet, spaced, dotted, stretched, mistyped, mistyped, with_mention, with_mention)
