import dataclasses

import numpy as np
import pytest
import torch

from feedveil import Detector, FeedveilError
from feedveil.bundle import SECOND_LOOK
from feedveil_export.augment.variations import vary
from feedveil_export.bundle.assemble import build_bundle
from feedveil_export.data.example import BULLYING, HOSTILITY, OUTPUTS, OWN, Example
from feedveil_export.evaluation.metrics import auc
from feedveil_export.student.build import train_student
from feedveil_export.student.targets import set_targets
from feedveil_export.support.pretrained import load_encoder
from feedveil_export.teacher import fine_tune
from feedveil_export.teacher.stored import Teacher, TeacherScores
from feedveil_export.teacher.teach import teach
from feedveil_export.teacher.transformer import Transformer


@pytest.fixture(scope="module")
def train(corpus):
    return corpus.train[::2]


@pytest.fixture(scope="module")
def teacher(train, recipe, tmp_path_factory):
    path = tmp_path_factory.mktemp("teacher") / "teacher.npz"
    with pytest.MonkeyPatch.context() as patch:
        # An encoder of random weights has everything to learn.
        patch.setattr(fine_tune, "LEARNING_RATE", 5e-3)
        patch.setattr(fine_tune, "teaching_showings", lambda e: [e.label is not None] * 2)
        teach(train, recipe).save(path)
    return Teacher.load(path)


def test_our_transformer_starts_as_the_pretrained_encoder(recipe):
    tokenizer, bert = load_encoder(recipe.encoder)
    words = ["you", "are", "the", "best"]
    model = Transformer.pretrained(recipe.encoder, words)
    model.heads[-1] = torch.nn.Identity()
    expected = bert(**tokenizer(" ".join(words), return_tensors="pt")).last_hidden_state.mean(1)
    np.testing.assert_allclose(model.logits(np.arange(4)[None]), expected.detach(), atol=1e-5)


def test_the_teacher_learns_and_scores_every_text_and_variation(train, recipe, teacher):
    labelled = [example for example in train if example.label is not None]
    logits = teacher.scores.logits([example.text for example in labelled])[:, BULLYING]
    assert auc(np.array([example.label >= 0.5 for example in labelled]), logits) > 0.75
    varied = [example.text for example in vary(train, recipe.encoder)]
    assert len(varied) > len(train) / 3
    assert np.isfinite(teacher.scores.logits(varied)[:, BULLYING]).all()
    assert len(teacher.second_look.layers) == recipe.second_look_layers


def test_own_labels_reach_both_stages(corpus, train, recipe, teacher):
    slang = [f"{who} such a biscuit{end}" for who in ("ur", "hes", "shes") for end in ("", " lol")]
    own = [Example(f"{start} {text}", 1.0, source=OWN) for text in slang for start in ("", "omg")]
    student = train_student([*own * 4, *train], teacher, recipe)
    ids = np.array(teacher.vocabulary.encode(["youre such a biscuit"]))
    before, after = (m.logits(ids)[0, BULLYING] for m in (teacher.second_look, student.second_look))
    assert after > before
    bundle = build_bundle(student, corpus.validation)
    assert SECOND_LOOK in bundle.files
    assert (student.ensemble.transform(teacher.vocabulary.encode(slang))[:, 0] > 0).all()
    texts = [example.text for example in corpus.validation[:300]]
    full, fast = (Detector(bundle, fast=fast).predict(texts) for fast in (False, True))
    looked_again = [a.score != b.score for a, b in zip(full, fast, strict=True)]
    assert looked_again == [v.score >= bundle.manifest.second_look_from for v in fast]


def test_variations_outlive_a_change_to_the_corpus(corpus, recipe):
    before, after = ({e.text for e in vary(corpus.train[n:2000], recipe.encoder)} for n in (0, 9))
    assert len(after - before) < len(after) / 100


def test_a_target_mixes_the_label_and_the_teacher_by_trust():
    examples = [
        Example("unlabelled"),
        Example("unscored", 1.0),
        Example("graded", 1.0, grade=3),
        Example("the maintainer's", 1.0, source=OWN),
        Example("neither"),
    ]
    scored = ["unlabelled", "graded", "the maintainer's"]
    targets = set_targets(examples, TeacherScores.of(scored, np.zeros((3, OUTPUTS))))
    assert targets.chances[:, BULLYING] == pytest.approx(
        [0.5, 1, 0.75, 1, np.nan], 0.01, nan_ok=True
    )


def test_the_six_sets_teach_only_hostility_unless_we_have_graded_the_row():
    published = Example("text", 1.0, source="askfm", hostility=1.0)
    graded = dataclasses.replace(published, label=0.0, grade=0)
    labels = fine_tune.teaching_labels([published, graded])
    np.testing.assert_equal(labels[:, [BULLYING, HOSTILITY]], [[np.nan, 1], [0, 1]])


@pytest.mark.parametrize("content", [b"", b"text,label", b"PK\x03\x04 cut short"])
def test_another_kind_of_file_is_refused_as_a_teacher(tmp_path, content):
    (tmp_path / "teacher.npz").write_bytes(content)
    with pytest.raises(FeedveilError, match="`make teacher` wrote"):
        Teacher.load(tmp_path / "teacher.npz")
