"""All that the student may be shown, as token ids, and how often each row is drawn."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import chain

import numpy as np

from feedveil_export.datasets import SIX_SETS
from feedveil_export.dialect import in_dialect
from feedveil_export.disguises import WORTH_TRAINING
from feedveil_export.example import OWN, Example, opening
from feedveil_export.mentions import about_another_group, with_a_trait
from feedveil_export.swaps import swap_words
from feedveil_export.teacher.variations import OF_OURS, OF_SIX_SETS, Variations
from feedveil_export.tokenizer.vocabulary import Vocabulary
from feedveil_export.written import WRITTEN

# The maintainer's attack may lie anywhere in a long text, so theirs are cut less.
OWN_WINDOWS = 8
# How many more times a harmless mention of one group is written with another. The shortest get
# most, since they have no other words to show that they are harmless.
OTHER_GROUPS, OTHER_GROUPS_IF_SHORT, SHORT = 8, 20, 40
_CHUNK = 50_000


class Group(IntEnum):
    OURS = 0
    SIX_SETS = 1
    POOL = 2
    # A respelling keeps its original's targets. A variation has the teacher's score.
    OURS_RESPELT = 3
    PUBLIC_RESPELT = 4
    OURS_VARIED = 5
    SIX_SETS_VARIED = 6
    POOL_VARIED = 7


@dataclass
class Lessons:
    # Every row's ids, end to end.
    tokens: np.ndarray
    lengths: np.ndarray
    groups: np.ndarray
    # For each row, its row in the targets.
    origins: np.ndarray

    def __post_init__(self) -> None:
        self.starts = np.cumsum(self.lengths) - self.lengths

    def ids(self, rows: np.ndarray) -> np.ndarray:
        """The rows must be of one length."""
        return self.tokens[self.starts[rows, None] + np.arange(self.lengths[rows[0]])]


def write_lessons(
    examples: Sequence[Example], variations: Variations, vocabulary: Vocabulary, window: int
) -> Lessons:
    """The examples come first, in their order."""
    texts = [e.text if e.source == OWN else opening(e.text) for e in examples]
    groups = [_group(example.source) for example in examples]
    respelt = list(_respellings(examples, texts))
    varied = {OF_OURS: Group.OURS_VARIED, OF_SIX_SETS: Group.SIX_SETS_VARIED}

    origins = [*range(len(texts) + len(variations.texts)), *(row for row, _, _ in respelt)]
    groups += [varied.get(group, Group.POOL_VARIED) for group in variations.groups.tolist()]
    groups += [group for _, group, _ in respelt]
    texts += [*variations.texts, *(text for _, _, text in respelt)]
    own = {row for row, example in enumerate(examples) if example.source == OWN}

    tokens = []
    lengths: list[int] = []
    for start in range(0, len(texts), _CHUNK):
        encoded = vocabulary.encode(texts[start : start + _CHUNK])
        cut = [
            ids[: window * (OWN_WINDOWS if origin in own else 1)]
            for ids, origin in zip(encoded, origins[start : start + _CHUNK], strict=True)
        ]
        tokens.append(np.fromiter(chain.from_iterable(cut), np.int32))
        lengths += map(len, cut)
    return Lessons(
        np.concatenate(tokens), np.array(lengths), np.array(groups, np.int8), np.array(origins)
    )


def _group(source: str) -> Group:
    if source in (WRITTEN, OWN):
        return Group.OURS
    return Group.SIX_SETS if source in SIX_SETS else Group.POOL


def _respellings(
    examples: Sequence[Example], texts: Sequence[str]
) -> Iterator[tuple[int, Group, str]]:
    """Attacks and harmless posts are changed alike, so that a change itself means nothing."""
    chance = random.Random(0)

    def disguised(text: str, chance: random.Random) -> str:
        return chance.choice(WORTH_TRAINING)(text, chance)

    for row, (example, text) in enumerate(zip(examples, texts, strict=True)):
        group = _group(example.source)
        if example.kind == "identity_mention":
            for _ in range(OTHER_GROUPS_IF_SHORT if len(text) <= SHORT else OTHER_GROUPS):
                yield row, Group.OURS_RESPELT, about_another_group(text, chance)
        elif example.kind in ("compliment", "support", "everyday") and (
            described := with_a_trait(text, chance)
        ):
            yield row, Group.OURS_RESPELT, described
        if group == Group.OURS:
            for change in (swap_words, swap_words, disguised, disguised, disguised, in_dialect):
                yield row, Group.OURS_RESPELT, change(text, chance)
        elif chance.random() < (0.8 if group == Group.SIX_SETS else 0.6):
            change = chance.choice((swap_words, disguised, in_dialect, in_dialect))
            yield row, Group.PUBLIC_RESPELT, change(text, chance)
