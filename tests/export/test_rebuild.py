import dataclasses
import json
import shutil
import sys

import numpy as np
import pytest
import torch

from feedveil import Detector, FeedveilError
from feedveil.bundle import SHIPPED_BUNDLE, load_bundle
from feedveil.scorer import open_session
from feedveil_export.bundle import assemble
from feedveil_export.bundle.blend import Blend
from feedveil_export.bundle.folder import check_replaceable, write_bundle
from feedveil_export.bundle.graph.builder import Builder
from feedveil_export.bundle.graph.first_stage import exact_first_stage
from feedveil_export.bundle.graph.scores import add_scores, finished
from feedveil_export.bundle.vectors import write_vectors
from feedveil_export.data.example import OUTPUTS
from feedveil_export.data.public.pool import ORDINARY
from feedveil_export.evaluation import systems
from feedveil_export.evaluation.measure import measure
from feedveil_export.evaluation.report import write_appendix, write_report
from feedveil_export.rebuild import Rebuild
from feedveil_export.student.build import train_student
from feedveil_export.support import training


@pytest.fixture(scope="module")
def rebuild(corpus, recipe):
    return Rebuild(corpus, None, recipe)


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
    posts = [example.text for example in corpus.validation if example.kind == ORDINARY]
    for strictness, allowed in (("relaxed", 0.005), ("balanced", 0.02), ("strict", 0.05)):
        flags = [verdict.flagged for verdict in Detector(folder, strictness).predict(posts)]
        assert np.mean(flags) <= allowed


@pytest.mark.parametrize("excess", [0.0, 1.5])
def test_the_graph_blends_as_the_reference_does(excess):
    chance = np.random.default_rng(0)
    blend = Blend(chance.normal(size=(5, OUTPUTS)), chance.normal(size=OUTPUTS))
    terms, node = chance.normal(size=(50, 5)).astype(np.float32), Builder("")
    node(
        "Concat",
        *add_scores(node, "terms", node.constant([[excess]]), blend),
        axis=1,
        output="scores",
    )
    session = open_session(finished(node, "terms", 5, scores=9))
    (found,) = session.run(None, {"terms": terms, "ids": np.ones((50, 1), np.int32)})
    np.testing.assert_allclose(found, blend.scores(terms, np.full(50, excess)), atol=1e-5)


def test_training_leaves_the_smallest_floats_as_they_were(corpus, recipe):
    train_student(corpus.train, None, recipe)
    assert sys.float_info.min / 2 > 0


def test_a_clearly_worse_bundle_replaces_the_old_only_when_asked(rebuild, tmp_path):
    folder = shutil.copytree(SHIPPED_BUNDLE, tmp_path / "bundle")
    with pytest.raises(FeedveilError, match="clearly worse"):
        rebuild.run(folder)
    assert contents(folder) == contents(SHIPPED_BUNDLE)
    new = rebuild.run(folder, replace_worse=True)
    assert load_bundle(folder) == new != load_bundle(SHIPPED_BUNDLE)


def test_a_graph_that_disagrees_is_never_written(rebuild, tmp_path, monkeypatch):
    def miswired(student, blend):
        return exact_first_stage(
            student, dataclasses.replace(blend, intercepts=blend.intercepts + 1)
        )

    monkeypatch.setattr(assemble, "exact_first_stage", miswired)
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
        write_bundle(load_bundle(folder), target, "card")
    assert contents(target) == contents(SHIPPED_BUNDLE)
    assert list(tmp_path.iterdir()) == [target]


def test_a_folder_of_other_files_is_not_replaced(tmp_path):
    (tmp_path / "thesis.docx").touch()
    with pytest.raises(FeedveilError, match="other than a bundle"):
        check_replaceable(tmp_path)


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
        training.train("toy", key, model, optimiser, lambda r, _: r.random((5, 8, 4)), loss, 3, 0)
        return model[1].weight.tolist(), len(seen)

    with pytest.raises(KeyboardInterrupt):
        run("broken", stop_at=8)
    assert run("broken") == (run("unbroken")[0], 10)


def test_the_report_compares_the_bundle_with_its_parts(corpus, folder, tmp_path):
    bundle = load_bundle(folder)
    compared = [systems.bundle_system(bundle), *systems.part_systems(bundle)]
    report = write_report(corpus.test, compared, tmp_path)
    assert report.startswith("## Real messages, at balanced")
    assert "|  | Feedveil | CNN alone | Ensemble alone |" in report
    write_appendix(report, "1", tmp_path, tmp_path / "docs" / "appendix.md")
    assert report in (tmp_path / "docs" / "appendix.md").read_text("utf-8")
    assert (tmp_path / "docs/images/quality-roc.png").read_bytes().startswith(b"\x89PNG")


def test_vectors_are_written_for_the_new_bundle(folder, tmp_path):
    write_vectors(load_bundle(folder), tmp_path / "vectors.json")
    vectors = json.loads((tmp_path / "vectors.json").read_text())
    verdicts = Detector(folder).predict(vector["text"] for vector in vectors)
    assert [v.score for v in verdicts] == pytest.approx([v["score"] for v in vectors], abs=1e-5)
