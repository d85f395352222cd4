import dataclasses
import pickle

import numpy as np
import pytest

from feedveil_study import six_class
from feedveil_study.harness import System
from feedveil_study.own_file import OwnFile
from feedveil_study.six_class import models
from feedveil_study.six_class.data import fitting_and_validation, split
from feedveil_study.six_class.encoder import FineTuning
from feedveil_study.six_class.stack import Stack
from support.study import accuracy_on_planted, planted
from support.study_parts import from_planted_pool, plant_pool, save_encoder

ODD_TEXTS = ["", "the", "🙂", "https://example.org", "unheard " * 500]


@pytest.fixture(scope="module")
def tuning(tmp_path_factory):
    encoder = save_encoder(tmp_path_factory.mktemp("encoder"))
    return FineTuning(encoder, epochs=5, head_rate=5e-3, easy_chance=1.0)


@pytest.mark.parametrize("system", models.systems()[:4], ids=lambda system: system.name)
def test_a_baseline_learns(system):
    assert accuracy_on_planted(system, classes=6) > 0.8


@pytest.mark.parametrize("name", ["trainable", "word2vec", "GloVe", "MiniLM"])
def test_the_network_learns_over_each_embedding(name, tuning, monkeypatch):
    plant_pool(monkeypatch)
    network = models.NETWORKS[name]
    if name == "MiniLM":
        network = tuning
    else:
        vectors = network.vectors and from_planted_pool(network.vectors)
        network = dataclasses.replace(network, vectors=vectors, rate=0.02)
    model, test = pickle.loads(pickle.dumps(network.fit(planted(300, 6)))), planted(120, 6, seed=1)
    assert np.mean(model.scores(test.texts).argmax(1) == test.labels) > 0.8
    assert np.allclose(model.scores(ODD_TEXTS).sum(1), 1)


def test_the_stack_learns_even_where_its_encoder_does_not(tuning):
    stack = Stack(dataclasses.replace(tuning, epochs=0), rate=0.5)
    assert accuracy_on_planted(System("stack", stack.fit), rows=120, classes=3) > 0.8


def test_no_copy_crosses_into_the_test_without_copies_or_into_validation():
    data = planted(600, 6)
    data = data.take([*range(600), *range(120)])
    data.labels[600:] = (data.labels[600:] + 1) % 6
    train, test, single = split(data)
    assert np.bincount(test.labels).tolist() == [24] * 6
    assert np.bincount(test.labels[single]).tolist() == [16] * 6
    assert not set(test.take(np.flatnonzero(single)).texts) & set(train.texts)
    fitting, validation = fitting_and_validation(train)
    assert len({*fitting.texts, *validation.texts}) == len(fitting) + len(validation)


def test_the_paper_runs_on_the_smallest_own_file(tuning, tmp_path, monkeypatch):
    data, path = planted(40), tmp_path / "posts.csv"
    names = ["$\\price$", "kind"]
    lines = [f"{text},{names[label]}" for text, label in zip(data.texts, data.labels, strict=True)]
    path.write_text("\n".join(["text,label", *lines]))
    stack = Stack(dataclasses.replace(tuning, epochs=1), rate=0.5)
    few = [models.systems()[0], System("stack", stack.fit)]
    monkeypatch.setattr(six_class, "systems", lambda: few)
    table, picture = six_class.PAPER.run(OwnFile(path))
    assert table.header[:2] == ["System", "Accuracy"]
    assert [row[1] for row in table.rows] == ["100.0", "100.0"]
    picture.figure.draw_without_rendering()
