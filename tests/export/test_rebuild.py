import dataclasses
import json
import random
import shutil
import sys

import numpy as np
import pytest
import torch

from feedveil import Detector, FeedveilError
from feedveil.bundle import SHIPPED_BUNDLE, load_bundle
from feedveil_export import packaging, training
from feedveil_export.calibration import long_texts, ordinary_posts
from feedveil_export.evaluation import systems
from feedveil_export.evaluation.measure import measure
from feedveil_export.evaluation.report import write_report
from feedveil_export.graph.fuse import fuse
from feedveil_export.graph.runner import GraphRunner
from feedveil_export.rebuild import Rebuild
from feedveil_export.student.build import train_student
from feedveil_export.student.model import Blend
from feedveil_export.teacher.scores import TeacherScores
from feedveil_export.vectors import AWKWARD, write_vectors


@pytest.fixture(scope="module")
def rebuild(corpus, recipe):
    return Rebuild(corpus, TeacherScores.empty(), recipe)


@pytest.fixture(scope="module")
def folder(rebuild, tmp_path_factory):
    folder = tmp_path_factory.mktemp("rebuilt") / "bundle"
    rebuild.run(folder)
    return folder


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_the_rebuilt_bundle_has_learnt(corpus, folder):
    results = measure(corpus.test, systems.bundle_system(load_bundle(folder)))
    assert results.value("auc", "behaviour") > 0.8
    assert "model-written and model-labelled" in (folder / "README.md").read_text("utf-8")


def test_thresholds_hold_on_the_quantised_graph(corpus, folder):
    posts = ordinary_posts(corpus.validation)
    for strictness, allowed in (("relaxed", 0.005), ("balanced", 0.02), ("strict", 0.05)):
        flags = [verdict.flagged for verdict in Detector(folder, strictness).predict(posts)]
        assert np.mean(flags) <= allowed


def test_the_graph_agrees_with_scikit_learn_and_pytorch(corpus, recipe):
    student = train_student(corpus.train, TeacherScores.empty(), recipe)
    student.blend = Blend(np.random.default_rng(0).normal(size=(5, 2)), np.array([0.1, -1]), 0.4)
    texts = [example.text for example in corpus.validation[:300]]
    texts += [*AWKWARD, *long_texts(texts, 10, 200, random.Random(0))]
    encoder = student.vocabulary.encoder
    graph = GraphRunner(fuse(student).SerializeToString(), encoder, student.cuts)
    np.testing.assert_allclose(graph.scores(texts), student.scores(texts), atol=1e-4)


def test_training_leaves_the_smallest_floats_as_they_were(corpus, recipe):
    train_student(corpus.train, TeacherScores.empty(), recipe)
    assert sys.float_info.min / 2 > 0


def test_a_clearly_worse_bundle_replaces_the_old_only_when_asked(rebuild, tmp_path):
    folder = shutil.copytree(SHIPPED_BUNDLE, tmp_path / "bundle")
    with pytest.raises(FeedveilError, match="clearly worse"):
        rebuild.run(folder)
    assert contents(folder) == contents(SHIPPED_BUNDLE)
    new = rebuild.run(folder, replace_worse=True)
    assert load_bundle(folder) == new != load_bundle(SHIPPED_BUNDLE)


def test_a_graph_that_disagrees_is_never_written(rebuild, tmp_path, monkeypatch):
    def miswired(student):
        return fuse(dataclasses.replace(student, blend=Blend(intercepts=np.full(2, 3.0))))

    monkeypatch.setattr(packaging, "fuse", miswired)
    with pytest.raises(FeedveilError, match="differs from the trained models"):
        rebuild.run(tmp_path / "bundle")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("failing_step", range(6))
def test_a_failure_at_any_write_leaves_the_old_bundle(folder, tmp_path, monkeypatch, failing_step):
    target = shutil.copytree(SHIPPED_BUNDLE, tmp_path / "bundle")
    steps = iter(range(100))

    def failing(real):
        def step(*arguments):
            if next(steps) == failing_step:
                raise OSError(28, "No space left on device")
            return real(*arguments)

        return step

    for name in ("write_bytes", "rename"):
        monkeypatch.setattr(type(target), name, failing(getattr(type(target), name)))
    with pytest.raises(OSError, match="No space"):
        packaging.write_bundle(load_bundle(folder), target, "card")
    assert contents(target) == contents(SHIPPED_BUNDLE)
    assert list(tmp_path.iterdir()) == [target]


def test_a_folder_of_other_files_is_not_replaced(tmp_path):
    (tmp_path / "thesis.docx").touch()
    with pytest.raises(FeedveilError, match="other than a bundle"):
        packaging.check_replaceable(tmp_path)


def test_an_interrupted_run_ends_where_an_unbroken_one_does():
    def run(key, stop_at=None):
        torch.manual_seed(0)
        model = torch.nn.Sequential(torch.nn.Dropout(), torch.nn.Linear(4, 1))
        seen = []

        def loss(batch):
            seen.append(batch)
            if len(seen) == stop_at:
                raise KeyboardInterrupt
            return model(torch.tensor(batch).float()).square().mean()

        optimiser = torch.optim.AdamW(model.parameters(), 0.1)
        training.train("toy", key, model, optimiser, lambda r: r.random((5, 8, 4)), loss, 3, 0)
        return model[1].weight.tolist(), len(seen)

    with pytest.raises(KeyboardInterrupt):
        run("broken", stop_at=8)
    assert run("broken") == (run("unbroken")[0], 10)


def test_the_report_compares_the_bundle_with_its_parts(corpus, folder, tmp_path):
    bundle = load_bundle(folder)
    compared = [systems.bundle_system(bundle), *systems.part_systems(bundle)]
    report = write_report(corpus.test, compared, tmp_path)
    assert "|  | Feedveil | CNN alone | Ensemble alone |" in report
    assert (tmp_path / "roc.png").read_bytes().startswith(b"\x89PNG")


def test_vectors_are_written_for_the_new_bundle(folder, tmp_path):
    write_vectors(load_bundle(folder), tmp_path / "vectors.json")
    vectors = json.loads((tmp_path / "vectors.json").read_text())
    verdicts = Detector(folder).predict(vector["text"] for vector in vectors)
    assert [v.score for v in verdicts] == pytest.approx([v["score"] for v in vectors], abs=1e-5)
