"""Variations of the training texts. They have no label of their own: the teacher scores them, and
so passes on what it knows of words and phrasings that the texts never use."""

import random
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from feedveil_export import swaps
from feedveil_export.cache import digest, stage
from feedveil_export.datasets import SIX_SETS
from feedveil_export.example import OPENING, OWN, Example, opening
from feedveil_export.pretrained import word_neighbours
from feedveil_export.written import WRITTEN

OF_OURS, OF_SIX_SETS, OF_THE_REST = range(3)
# Variations of each text. The smaller a set, the more it gets.
COUNTS = {
    WRITTEN: 4,
    "askfm": 8,
    "impermium": 8,
    "olid": 6,
    "cad": 4,
    "convabuse": 8,
    "gametox": 1,
}
LATER_PARTS = 3
COMMON_WORDS = 12_000
_MARKS = ".,!?\"'()"


@dataclass
class Variations:
    texts: list[str]
    groups: np.ndarray


def vary(examples: Sequence[Example], encoder: str) -> Variations:
    """Each depends on its own text and one other, so stored scores outlive changes to the rest."""
    sourced = sorted((e.source, e.text) for e in examples if e.source != OWN)
    key = digest(sourced, encoder, swaps, sys.modules[__name__])
    return stage("variations", key, lambda: _vary(sourced, _Reworder(word_neighbours(encoder))))


def _vary(sourced: list[tuple[str, str]], reworder: "_Reworder") -> Variations:
    groups: dict[str, int] = {}
    for source, pairs in groupby(sourced, lambda pair: pair[0]):
        group = OF_OURS if source == WRITTEN else OF_SIX_SETS if source in SIX_SETS else OF_THE_REST
        # Any fixed order will do that puts unrelated texts side by side.
        texts = sorted((text for _, text in pairs), key=lambda text: text[len(text) // 2 :][::-1])
        for text, other in zip(texts, [*texts[1:], texts[0]], strict=True):
            varied = reworder.variants(text, other, COUNTS.get(source, 0), source == WRITTEN)
            groups.update(dict.fromkeys([*varied, *_later_parts(text)], group))
    for known in ("", *(text for _, text in sourced)):
        groups.pop(known, None)
    return Variations(list(groups), np.array(list(groups.values()), np.int8))


def _later_parts(text: str) -> Iterator[str]:
    for start in range(OPENING, min(len(text) - 40, (1 + LATER_PARTS) * OPENING), OPENING):
        yield " ".join(text[start - 20 : start + OPENING].split()[1:])


class _Reworder:
    def __init__(self, near: dict[str, list[str]]) -> None:
        self._near = near
        self._common = list(near)[:COMMON_WORDS]

    def variants(self, text: str, other: str, count: int, ours: bool) -> Iterator[str]:
        if not count:
            return
        chance = random.Random(text)
        words, others = opening(text).split() or [text], opening(other).split() or [other]
        for number in range(count):
            varied = swaps.swap_words(text, chance).split() if ours and number % 2 else list(words)
            shape = ("reworded", "cut", "spliced", "one word changed")[number % 4]
            if shape == "cut" and len(varied) > 3:
                # A part alone shows which part carries the attack.
                varied = _part(varied, chance)
            elif shape == "spliced":
                cut, other_cut = chance.randint(1, len(varied)), chance.randrange(len(others))
                varied = [*varied[:cut], *others[other_cut:]][:60]
            elif shape == "one word changed":
                # Longer words carry more of the meaning.
                weights = [min(len(word), 8) ** 2 for word in varied]
                place = chance.choices(range(len(varied)), weights)[0]
                new = swaps.IDENTITIES if ours and chance.random() < 0.25 else self._common
                varied[place] = chance.choice(new)
            yield " ".join(self._reworded(varied, 0.35 if shape == "reworded" else 0.1, chance))

    def _reworded(self, words: list[str], rate: float, chance: random.Random) -> Iterator[str]:
        for word in words:
            near = chance.random() < rate and self._near.get(word.strip(_MARKS).lower())
            yield chance.choice(near) if near else word


def _part(words: list[str], chance: random.Random) -> list[str]:
    length = chance.randint(2, len(words) - 1)
    start = chance.choice((0, len(words) - length, chance.randint(0, len(words) - length)))
    return words[start : start + length]
