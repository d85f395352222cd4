"""A last, short training of the second look. It reads by averaging, so harmless words beside an
attack would otherwise dilute it."""

import random
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from feedveil_export.augment.rows import training_rows
from feedveil_export.augment.surroundings import KIND_ENDINGS
from feedveil_export.data.example import Example
from feedveil_export.data.public import CONTRAST_SETS, SIX_SETS
from feedveil_export.data.written import WRITTEN
from feedveil_export.recipe import Recipe
from feedveil_export.support.cache import code_of, digest
from feedveil_export.teacher.fine_tune import fine_tune, teaching_labels
from feedveil_export.teacher.transformer import Transformer
from feedveil_export.tokenizer.vocabulary import Vocabulary

# Of each group, how many texts are shown as they are, and how many with pleasant words added.
WRITTEN_TEXTS, REAL_TEXTS, PUBLIC_TEXTS = (7000, 7000), (12_000, 5000), (6000, 0)
LONGEST = 110
LEARNING_RATE = 7e-5


def steady(
    model: Transformer, train: Sequence[Example], vocabulary: Vocabulary, recipe: Recipe, key: str
) -> None:
    chance = random.Random(recipe.seed)
    short = [example for example in train if len(example.text) <= LONGEST]
    written = [example for example in short if example.source == WRITTEN]
    real = [example for example in short if example.grade in (0, 2, 3)]
    public = [example for example in short if example.source in (*SIX_SETS, *CONTRAST_SETS)]
    pleasant = [e.text for e in written if e.kind in ("compliment", "support", "everyday")]

    def softened(example: Example) -> Example:
        ending = chance.choice(chance.choice((KIND_ENDINGS, pleasant, pleasant)))
        return replace(example, text=f"{example.text}{chance.choice(('', '', '.'))} {ending}")

    examples: list[Example] = []
    for group, (plain, padded) in zip(
        (written, real, public), (WRITTEN_TEXTS, REAL_TEXTS, PUBLIC_TEXTS), strict=True
    ):
        examples += chance.sample(group, min(plain, len(group)))
        examples += map(softened, chance.sample(group, min(padded, len(group))))
    fine_tune(
        model,
        training_rows(examples, vocabulary, recipe.window),
        teaching_labels(examples),
        [np.full(len(examples), 0.7)],
        name="Second look",
        key=digest(key, examples, code_of(__name__)),
        seed=recipe.seed,
        learning_rate=LEARNING_RATE,
    )
