import numpy as np
import pytest
from sklearn.feature_extraction.text import HashingVectorizer

from feedveil_export.evaluation.metrics import auc
from feedveil_export.example import Example
from feedveil_export.student.lessons import Lessons
from feedveil_export.teacher.panel import load_panel, teach
from feedveil_export.teacher.scores import COLUMNS, TeacherScores
from feedveil_export.teacher.syllabus import balanced_rows, teaching_labels
from feedveil_export.teacher.variations import vary
from feedveil_export.tokenizer.vocabulary import build_vocabulary


def read(texts):
    """A miniature toxic-bert: heads that dislike one word, and a bag of words for features."""
    heads = np.array([[3.0 if "idiot" in text else -5.0] * 6 for text in texts])
    return np.hstack([heads, HashingVectorizer(n_features=1024).transform(texts).toarray()])


def test_the_teachers_learn_and_their_scores_are_stored(corpus, recipe, tmp_path):
    path = tmp_path / "scores.npz"
    teach(corpus, recipe, path, read)
    stored = TeacherScores.load(path)
    pool = [example for example in corpus.train if example.source == "pool"]
    logits = stored.logits([example.text for example in pool])[:, 0]
    assert auc(np.array([not example.likely_harmless for example in pool]), logits) > 0.65
    varied = [example.text for example in vary(corpus.train, recipe.encoder)]
    assert np.isfinite(stored.logits(varied)[:, 0]).all()
    again = load_panel(path).logits([example.text for example in pool], read)[:, 0]
    assert again == pytest.approx(logits, abs=0.06)


def test_a_row_with_no_stored_score_trains_on_its_own_label():
    examples = [
        Example("scored"),
        Example("labelled", 1.0),
        Example("neither"),
        Example("both", 1.0),
    ]
    scores = TeacherScores.of(["scored", "both"], np.zeros((2, COLUMNS)))
    lessons = Lessons(examples, scores, build_vocabulary(examples, [], 200), 64)
    targets = {e.text: t for e, t in zip(lessons.examples, lessons.targets[:, 0], strict=True)}
    assert targets.keys() == {"scored", "labelled", "both"}
    assert (targets["scored"], targets["labelled"]) == (0.5, 1)
    assert 0.5 < targets["both"] < 1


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
