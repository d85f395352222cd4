"""`make teacher`: the slow training, a resumable stage at a time."""

from collections.abc import Sequence

import numpy as np
import torch

from feedveil_export.augment.rows import training_rows
from feedveil_export.augment.variations import vary
from feedveil_export.data.example import BULLYING, CATEGORY_COLUMNS, Example, opening
from feedveil_export.recipe import Recipe
from feedveil_export.support.cache import code_of, digest, per_text
from feedveil_export.support.int8_runner import Int8Runner
from feedveil_export.support.progress import say
from feedveil_export.teacher import fine_tune
from feedveil_export.teacher.steadying import steady
from feedveil_export.teacher.stored import Teacher, TeacherScores
from feedveil_export.teacher.transformer import Transformer
from feedveil_export.tokenizer.vocabulary import Vocabulary, choose_vocabulary

# Most of an attack's signs come early, and time grows with length.
TAUGHT_TOKENS = 48
# Below this logit a text is so surely harmless that its categories are not worth storing.
SURELY_HARMLESS = -3


def train_transformer(
    train: Sequence[Example], vocabulary: Vocabulary, recipe: Recipe
) -> tuple[str, Transformer]:
    """The teacher, and a name for it."""
    taught = [example for example in train if any(fine_tune.teaching_showings(example))]
    early, last = np.array([*map(fine_tune.teaching_showings, taught)], float).T
    rows = training_rows(taught, vocabulary, TAUGHT_TOKENS)
    labels = fine_tune.teaching_labels(taught)
    settings = (recipe.encoder, recipe.teacher_epochs, recipe.second_look_layers, recipe.seed)
    key = digest(rows.tokens, labels, early, last, settings, code_of(fine_tune.__name__))
    say(f"Fine-tuning the teacher on {len(taught):,} texts")
    torch.manual_seed(recipe.seed)
    model = Transformer.pretrained(recipe.encoder, vocabulary.pieces)
    fine_tune.fine_tune(
        model,
        rows,
        labels,
        [early] * (recipe.teacher_epochs - 1) + [last],
        name="Teacher",
        key=key,
        seed=recipe.seed,
        learning_rate=fine_tune.LEARNING_RATE,
        lower_exit=recipe.second_look_layers,
    )
    return key, model


def teach(train: Sequence[Example], recipe: Recipe) -> Teacher:
    say("Choosing the vocabulary")
    vocabulary = choose_vocabulary(train, recipe.encoder, recipe.pieces)
    key, model = train_transformer(train, vocabulary, recipe)
    name = f"teacher-{key}"
    runner = Int8Runner(name, lambda: model)

    def score(texts: Sequence[str]) -> np.ndarray:
        encoded = vocabulary.encode([*map(opening, texts)])
        return runner([ids[:TAUGHT_TOKENS] or [1] for ids in encoded])

    texts = [example.text for example in (*train, *vary(train, recipe.encoder))]
    logits = per_text(name, texts, score).astype(np.float32)
    logits[logits[:, BULLYING] < SURELY_HARMLESS, CATEGORY_COLUMNS] = np.nan
    second_look = model.lowest(recipe.second_look_layers)
    steady(second_look, train, vocabulary, recipe, key)
    return Teacher(vocabulary, second_look, TeacherScores.of(texts, logits))
