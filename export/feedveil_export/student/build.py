"""Training the student, a resumable stage at a time."""

import sys
from collections import Counter
from collections.abc import Sequence

import numpy as np

from feedveil_export import dialect, disguises, mentions, pretrained, swaps, training
from feedveil_export.cache import digest, stage
from feedveil_export.datasets import SIX_SETS
from feedveil_export.example import OWN, Example, opening
from feedveil_export.progress import say
from feedveil_export.recipe import Recipe
from feedveil_export.student import cnn, distil, ensemble, lessons, surroundings
from feedveil_export.student.model import Student
from feedveil_export.student.targets import set_targets
from feedveil_export.teacher import variations
from feedveil_export.teacher.scores import TeacherScores
from feedveil_export.tokenizer import normaliser, respellings, vocabulary
from feedveil_export.written import WRITTEN


# The ensemble sees no teacher, and leans on the real messages that are labelled most like ours.
# Trained like the CNN, it repeated the CNN's mistakes and added little to the blend.
def _ensemble_weight(source: str, size: int) -> float:
    if source in (*SIX_SETS, OWN):
        # Each counts about as much as 10,000 rows, so that the largest does not drown the rest.
        return min(4, 10_000 / size)
    return 0.15 if source == WRITTEN else 0.02


def _fit_ensemble(
    train: Sequence[Example], words: vocabulary.Vocabulary, recipe: Recipe
) -> ensemble.NgramEnsemble:
    labelled = [example for example in train if example.label is not None]
    ids = words.encode([e.text if e.source == OWN else opening(e.text) for e in labelled])
    # It cannot read context, so it would learn that naming a group is an attack.
    named = swaps.GROUP_WORDS | set(mentions.TRAITS)
    groups = {row for row, piece in enumerate(words.pieces) if piece in named}
    ids = [[piece for piece in row if piece not in groups] for row in ids]
    labels = np.array([(example.label or 0) >= 0.5 for example in labelled])
    sizes = Counter(example.source for example in labelled)
    weights = np.array([_ensemble_weight(e.source, sizes[e.source]) for e in labelled])
    model = ensemble.NgramEnsemble(len(words.pieces), recipe.ngram_buckets, recipe.seed)
    return model.fit(ids, labels, weights)


def train_student(train: Sequence[Example], scores: TeacherScores, recipe: Recipe) -> Student:
    say("Choosing the vocabulary")
    key = digest(train, recipe.encoder, recipe.pieces, normaliser, respellings, vocabulary)
    known = pretrained.known_words(recipe.encoder)
    words = stage(
        "vocabulary", key, lambda: vocabulary.build_vocabulary(train, known, recipe.pieces)
    )
    say("Training the ensemble")
    linear = stage(
        "ensemble",
        digest(key, recipe.ngram_buckets, recipe.seed, ensemble, mentions, sys.modules[__name__]),
        lambda: _fit_ensemble(train, words, recipe),
    )

    say("Varying the texts")
    # Only a teacher can score a variation.
    varied = variations.vary(train if len(scores.keys) else [], recipe.encoder)
    changes = (variations, lessons, dialect, disguises, mentions, swaps)
    key = digest(key, varied.groups, recipe.window, *changes)
    rows = stage("lessons", key, lambda: lessons.write_lessons(train, varied, words, recipe.window))
    wanted = set_targets(train, varied, scores)

    say(f"Training the CNN on {len(rows.lengths):,} texts")
    around = surroundings.Surroundings(train, rows, wanted, words, recipe.window)
    vectors = pretrained.piece_vectors(words.pieces, recipe.encoder)
    code = (cnn, distil, surroundings, training, pretrained)
    key = digest(key, wanted.chances, wanted.teacher_logits, recipe, *code)
    return Student(recipe, words, linear, distil.distil(rows, wanted, around, vectors, recipe, key))
