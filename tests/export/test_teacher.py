import dataclasses
import random

import numpy as np
import pytest
from sklearn.feature_extraction.text import HashingVectorizer

from feedveil import FeedveilError
from feedveil_export.corpus import Corpus
from feedveil_export.dialect import in_dialect, without_in_group_words
from feedveil_export.evaluation.measure import measure
from feedveil_export.evaluation.metrics import auc
from feedveil_export.evaluation.systems import teacher_systems
from feedveil_export.example import Example
from feedveil_export.student.build import train_student
from feedveil_export.student.targets import set_targets
from feedveil_export.teacher.panel import teach
from feedveil_export.teacher.scores import COLUMNS, TeacherScores
from feedveil_export.teacher.syllabus import balanced_rows, teaching_labels
from feedveil_export.teacher.variations import Variations, vary


def read(texts):
    """A miniature toxic-bert: heads that dislike one word, and a bag of words for features."""
    heads = np.array([[3.0 if "idiot" in text else -5.0] * 6 for text in texts])
    return np.hstack([heads, HashingVectorizer(n_features=1024).transform(texts).toarray()])


@pytest.fixture(scope="module")
def small(corpus):
    return Corpus(corpus.train[::2], [], corpus.test)


@pytest.fixture(scope="module")
def path(small, recipe, tmp_path_factory):
    path = tmp_path_factory.mktemp("teacher") / "scores.npz"
    teach(small, recipe, path, read)
    return path


def test_the_teachers_learn_and_are_measured_from_their_stored_scores(small, path):
    (teacher,) = teacher_systems(path, small.test)
    assert measure(small.test, teacher).value("auc", "behaviour") > 0.65
    assert teacher_systems(path, [*small.test, Example("a text that it never read")]) == []


def test_every_variation_is_scored(small, recipe, path):
    varied = vary(small.train, recipe.encoder).texts
    assert len(varied) > 2 * len(small.train)
    assert np.isfinite(TeacherScores.load(path).logits(varied)[:, 0]).all()


def test_a_student_learns_from_stored_scores_alone(small, recipe):
    labelled = [example for example in small.train if example.label is not None]
    logits = np.full((len(labelled), COLUMNS), np.nan)
    logits[:, 0] = [8 * example.label - 4 for example in labelled]
    scores = TeacherScores.of([example.text for example in labelled], logits)
    unlabelled = [Example(example.text, source="pool") for example in labelled]
    # The ensemble needs a few labels, and the surroundings a harmless text.
    train = [*labelled[:: len(labelled) // 20], *unlabelled]
    student = train_student(train, scores, dataclasses.replace(recipe, epochs=5, batch_rows=32))
    found = student.scores([example.text for example in small.test])[:, 0]
    assert auc(np.array([example.label == 1 for example in small.test]), found) > 0.7


def test_variations_outlive_a_change_to_the_corpus(corpus, recipe):
    before, after = (set(vary(corpus.train[n:900], recipe.encoder).texts) for n in (0, 9))
    assert len(after - before) < len(after) / 100


def test_a_row_with_no_stored_score_trains_on_its_own_label():
    examples = [Example("scored"), Example("labelled", 1.0), Example("both", 1.0), Example("none")]
    scores = TeacherScores.of(["scored", "both", "varied"], np.zeros((3, COLUMNS)))
    targets = set_targets(examples, Variations(["varied"], np.zeros(1)), scores)
    scored, labelled, both, none, varied = targets.chances[:, 0]
    assert (scored, labelled, varied) == (0.5, 1, 0.5)
    assert 0.5 < both < 1
    assert np.isnan(none)


def test_a_source_of_only_attacks_is_balanced_with_its_own_calm_posts():
    examples = [
        *(Example(f"attack {n}", 1.0, source="site") for n in range(50)),
        *(Example(f"calm {n}", likely_harmless=True, source="site") for n in range(50)),
        Example("you idiot", likely_harmless=True, source="site"),
        Example("unknown", source="site"),
    ]
    labels = teaching_labels(examples, read)
    assert np.isnan(labels[-2:, 0]).all()
    assert sorted(labels[balanced_rows(examples, labels, 10, 0), 0]) == [0] * 30 + [1] * 10


def test_the_teacher_reads_an_in_group_word_as_a_plain_one():
    renderings = {in_dialect("those guys", random.Random(seed)) for seed in range(40)}
    read = {without_in_group_words(text).split()[1] for text in renderings}
    assert read == {"guys", "mfs", "dudes"}
    assert without_in_group_words("niggardly") == "niggardly"


@pytest.mark.parametrize("content", [b"", b"text,label", b"PK\x03\x04 cut short"])
def test_another_kind_of_file_is_refused_as_scores(tmp_path, content):
    (tmp_path / "scores.npz").write_bytes(content)
    with pytest.raises(FeedveilError, match="not a file that `make teacher` wrote"):
        TeacherScores.load(tmp_path / "scores.npz")
