"""Training both stages, a resumable step at a time."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from feedveil_export.augment.rows import Rows, training_rows
from feedveil_export.augment.variations import vary
from feedveil_export.data.example import OWN, Example
from feedveil_export.data.groups import GROUP_WORDS, TRAITS
from feedveil_export.data.public import SIX_SETS
from feedveil_export.data.written import WRITTEN
from feedveil_export.recipe import Recipe
from feedveil_export.student.cnn import Cnn
from feedveil_export.student.distil import distil
from feedveil_export.student.ensemble import NgramEnsemble
from feedveil_export.student.own_labels import with_own_labels
from feedveil_export.student.targets import set_targets
from feedveil_export.support.cache import code_of, digest, stage
from feedveil_export.support.progress import say
from feedveil_export.teacher.stored import Teacher
from feedveil_export.teacher.transformer import Transformer
from feedveil_export.tokenizer.vocabulary import Vocabulary, choose_vocabulary


@dataclass
class Student:
    recipe: Recipe
    vocabulary: Vocabulary
    ensemble: NgramEnsemble
    cnn: Cnn
    # Only a teacher can give one.
    second_look: Transformer | None


def ensemble_weights(labelled: Sequence[Example]) -> np.ndarray:
    """The ensemble sees no teacher, and leans on real messages. Trained like the CNN, it repeated
    the CNN's mistakes and added little to the blend."""
    sizes = Counter(example.source for example in labelled)

    def weight(example: Example) -> float:
        if example.source in (*SIX_SETS, OWN):
            # Each counts about as much as 10,000 rows, so that the largest does not drown the rest.
            return min(4, 10_000 / sizes[example.source])
        if example.grade is not None:
            return 0.1 if example.grade == 1 else 0.6
        return 0.15 if example.source == WRITTEN else 0.02

    return np.array([*map(weight, labelled)])


def _fit_ensemble(
    train: Sequence[Example], rows: Rows, pieces: Sequence[str], recipe: Recipe
) -> NgramEnsemble:
    numbers = [number for number, example in enumerate(train) if example.label is not None]
    labelled = [train[number] for number in numbers]
    # It cannot read context, so it would learn that naming a group is an attack.
    is_group = np.isin(pieces, [*GROUP_WORDS, *TRAITS])
    whole = (rows.tokens[rows.starts[n] : rows.starts[n] + rows.lengths[n]] for n in numbers)
    ids = [row[~is_group[row]].tolist() for row in whole]
    labels = np.array([(e.label if e.hostility is None else e.hostility) or 0 for e in labelled])
    model = NgramEnsemble(len(pieces), recipe.ngram_buckets, recipe.seed)
    return model.fit(ids, labels >= 0.5, ensemble_weights(labelled))


def train_student(train: Sequence[Example], teacher: Teacher | None, recipe: Recipe) -> Student:
    say("Varying and encoding the texts")
    if teacher:
        # Only a teacher can score a variation.
        vocabulary, examples = teacher.vocabulary, [*train, *vary(train, recipe.encoder)]
    else:
        vocabulary, examples = choose_vocabulary(train, recipe.encoder, recipe.pieces), list(train)
    rows = training_rows(examples, vocabulary, recipe.window)
    key = digest(train, rows.tokens, vocabulary.pieces, recipe, code_of(__name__))

    say("Training the ensemble")
    ensemble = stage("ensemble", key, lambda: _fit_ensemble(train, rows, vocabulary.pieces, recipe))

    say(f"Training the CNN on {len(rows.lengths):,} texts")
    targets = set_targets(examples, teacher.scores if teacher else None)
    key = digest(key, targets.chances, targets.teacher_logits)
    cnn = distil(examples, rows, targets, vocabulary, recipe, key)
    second_look = with_own_labels(teacher, train, recipe) if teacher else None
    return Student(recipe, vocabulary, ensemble, cnn, second_look)
