"""Training the student, a resumable stage at a time."""

from collections.abc import Sequence

import numpy as np

from feedveil_export import disguises, pretrained, swaps, training
from feedveil_export.cache import digest, stage
from feedveil_export.example import Example
from feedveil_export.progress import say
from feedveil_export.recipe import Recipe
from feedveil_export.student import cnn, ensemble, lessons, surroundings
from feedveil_export.student.model import Student
from feedveil_export.teacher.scores import TeacherScores
from feedveil_export.tokenizer import normaliser, respellings, vocabulary


def train_student(
    train: Sequence[Example], variations: Sequence[Example], scores: TeacherScores, recipe: Recipe
) -> Student:
    say("Choosing the vocabulary")
    key = digest(train, recipe.encoder, recipe.pieces, normaliser, respellings, vocabulary)
    known = pretrained.known_words(recipe.encoder)
    words = stage(
        "vocabulary", key, lambda: vocabulary.build_vocabulary(train, known, recipe.pieces)
    )
    vectors = pretrained.piece_vectors(words.pieces, recipe.encoder)

    course = lessons.Lessons([*train, *variations], scores, words, recipe.window)
    key = digest(
        key, variations, course.teacher, course.targets, lessons, surroundings, disguises, swaps
    )

    def fit_ensemble() -> ensemble.NgramEnsemble:
        lesson = course.draw(np.random.default_rng(recipe.seed))
        target = course.targets[lesson.origin, 0]
        # A text that label and teacher disagree on says little.
        weights = np.abs(2 * target - 1) + 0.05
        model = ensemble.NgramEnsemble(len(words.pieces), recipe.ngram_buckets, recipe.seed)
        return model.fit(lesson.ids, target >= 0.5, weights)

    say(f"Training the ensemble on {len(course.examples):,} texts")
    linear = stage(
        "ensemble", digest(key, recipe.ngram_buckets, recipe.seed, ensemble), fit_ensemble
    )
    say("Training the CNN")
    network = cnn.train_cnn(course, vectors, recipe, digest(key, recipe, cnn, training, pretrained))
    return Student(recipe, words, linear, network)
