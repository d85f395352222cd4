"""Copies of a text that keep its labels. Attacks and harmless posts are changed alike, so that a
change itself means nothing."""

import random
from collections.abc import Iterator, Sequence

from feedveil_export.augment.dialect import in_dialect
from feedveil_export.augment.disguises import WORTH_TRAINING
from feedveil_export.augment.mentions import about_another_group, with_a_trait
from feedveil_export.augment.surroundings import KIND_ENDINGS
from feedveil_export.augment.swaps import swap_words
from feedveil_export.augment.wrappings import EMOJI, LAUGHS
from feedveil_export.data.example import OWN, Example, is_rare_kind, opening
from feedveil_export.data.written import WRITTEN

# How many more times a harmless mention of one group is written with another. The shortest get
# most, since they have no other words to show that they are harmless.
OTHER_GROUPS, OTHER_GROUPS_IF_SHORT, SHORT = 8, 20, 40


def rewrites(examples: Sequence[Example]) -> Iterator[tuple[int, str]]:
    """Each copy, with the number of its example."""
    chance = random.Random(0)
    everyday = [example.text for example in examples if example.kind == "everyday"] or [""]

    def disguised(text: str, chance: random.Random) -> str:
        return chance.choice(WORTH_TRAINING)(text, chance)

    def padded(text: str, chance: random.Random) -> str:
        ending = chance.choice(chance.choice((KIND_ENDINGS, everyday, everyday, (*LAUGHS, *EMOJI))))
        before = chance.choice(("", "", "", chance.choice(everyday)))
        return f"{before} {text}{chance.choice(('', '.'))} {ending}"

    for number, example in enumerate(examples):
        text = opening(example.text)
        if example.kind == "identity_mention":
            for _ in range(OTHER_GROUPS_IF_SHORT if len(text) <= SHORT else OTHER_GROUPS):
                yield number, about_another_group(text, chance)
        elif example.kind in ("compliment", "support", "everyday") and (
            described := with_a_trait(text, chance)
        ):
            yield number, described
        changes = (swap_words, disguised, disguised, in_dialect, padded)
        if example.source in (WRITTEN, OWN) or is_rare_kind(example):
            yield from ((number, change(text, chance)) for change in changes)
        elif example.grade is not None or chance.random() < 0.4:
            yield number, chance.choice((*changes, in_dialect))(text, chance)
