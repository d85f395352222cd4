import dataclasses
import pickle

import numpy as np
import pytest

from feedveil_study import cnn_forest
from feedveil_study.cnn_forest.features import MeanVector
from feedveil_study.cnn_forest.models import compared, over_mean_vectors
from feedveil_study.cnn_forest.smote_first import smote_before_split
from feedveil_study.harness import measure
from feedveil_study.neural.word_vectors import FASTTEXT, GLOVE, WORD2VEC
from support.study import planted
from support.study_parts import from_planted_pool, plant_pool

METHODS = (from_planted_pool(WORD2VEC), from_planted_pool(FASTTEXT))
PIPELINES = {p.name: p for p in (*compared(from_planted_pool(GLOVE)), *over_mean_vectors(METHODS))}


@pytest.fixture(scope="module")
def vectors_cache(tmp_path_factory):
    return str(tmp_path_factory.mktemp("vectors"))


@pytest.fixture(autouse=True)
def pool(empty_cache, vectors_cache, monkeypatch):
    """One cache for the module, so that each kind of vector is trained once."""
    monkeypatch.setenv("FEEDVEIL_CACHE_DIR", vectors_cache)
    plant_pool(monkeypatch)


def lopsided(rows):
    """One text in five is bullying."""
    return planted(rows).take([row for row in range(rows) if row % 2 == 0 or row % 8 == 1])


@pytest.mark.parametrize("name", PIPELINES)
def test_it_learns_from_lopsided_classes(name):
    model = pickle.loads(pickle.dumps(PIPELINES[name].fit(lopsided(240))))
    test = planted(120, seed=1)
    assert np.mean(model.scores(test.texts).argmax(1) == test.labels) > 0.85
    assert np.isfinite(model.scores(["", "the", "🙂", "unheard " * 500])).all()


def test_smote_evens_the_classes():
    assert np.bincount(PIPELINES["NB, TF-IDF"].rows(lopsided(240))[2]).tolist() == [120, 120]


def test_only_smote_before_the_split_finds_skill_where_labels_are_random():
    data, forest = planted(500, 6), PIPELINES["RF, TF-IDF"]
    labels = (np.random.default_rng(0).random(500) < 0.2).astype(int)
    data = dataclasses.replace(data, labels=labels, classes=("no", "yes"))
    assert measure(forest.system, *data.split(0.7)).auc < 0.62
    assert smote_before_split(forest, data, 0.7).auc > 0.85


def test_only_fasttext_reads_a_word_that_it_has_not_seen():
    means = [MeanVector(method).fit(["school"]).transform(["idiotz", ""]) for method in METHODS]
    assert [np.array_equal(unseen, empty) for unseen, empty in means] == [True, False]


def test_no_two_systems_share_a_cache_key_and_none_holds_an_address():
    keys = [repr(system.settings) for system in cnn_forest.PAPER.systems()]
    assert len(set(keys)) == 12
    assert "0x" not in "".join(keys)
