"""Variations of the training texts. They have no label of their own: the teacher scores them, and
so passes on what it knows of words and phrasings that the texts never use."""

import random
from collections.abc import Iterator, Sequence

from feedveil_export.augment.swaps import swap_words
from feedveil_export.data.example import OWN, Example, is_rare_kind, opening
from feedveil_export.data.groups import IDENTITIES
from feedveil_export.data.written import WRITTEN
from feedveil_export.support.cache import code_of, digest, stage
from feedveil_export.support.pretrained import word_neighbours

VARIED = "varied"
SHAPES = ("reworded", "cut", "spliced", "one word changed")
COMMON_WORDS = 12_000
LONGEST = 120
_MARKS = ".,!?\"'()"


def _count(example: Example) -> int:
    """Short texts are quick to score, and are most of what a chat holds."""
    if len(example.text) > LONGEST or example.source == OWN:
        return 0
    return 4 if is_rare_kind(example) else int(example.source == WRITTEN or bool(example.grade))


def vary(examples: Sequence[Example], encoder: str) -> list[Example]:
    """Each depends on its own text and one other, so stored scores outlive changes to the rest."""
    # Any fixed order will do that puts unrelated texts side by side.
    counted = sorted(
        ((example.text, count) for example in examples if (count := _count(example))),
        key=lambda pair: (pair[0][len(pair[0]) // 2 :][::-1], pair),
    )

    def compute() -> list[str]:
        reworder = _Reworder(word_neighbours(encoder))
        varied = {
            variant
            for (text, count), (other, _) in zip(counted, counted[1:] + counted[:1], strict=True)
            for variant in reworder.variants(text, other, count)
        }
        return sorted(varied - {"", *(text for text, _ in counted)})

    texts = stage("variations", digest(counted, encoder, code_of(__name__)), compute)
    return [Example(text, source=VARIED) for text in texts]


class _Reworder:
    def __init__(self, near: dict[str, list[str]]) -> None:
        self._near = near
        self._common = list(near)[:COMMON_WORDS]

    def variants(self, text: str, other: str, count: int) -> Iterator[str]:
        chance = random.Random(text)
        words, others = opening(text).split() or [text], opening(other).split() or [other]
        for shape in chance.sample(SHAPES, count):
            varied = swap_words(text, chance).split() if chance.random() < 0.5 else list(words)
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
                new = IDENTITIES if chance.random() < 0.2 else self._common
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
