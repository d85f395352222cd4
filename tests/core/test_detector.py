import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedveil import Detector, FeedveilError
from feedveil.bundle import STRICTNESS

VECTORS_FILE = Path(__file__).parent.parent / "vectors" / "vectors.json"
VECTORS = json.loads(VECTORS_FILE.read_text())
TEXTS = [vector["text"] for vector in VECTORS]
any_text = st.text(st.characters() | st.sampled_from("aeilost .0134$@\ud83dа\u200d"))


@pytest.mark.parametrize("strictness", STRICTNESS)
def test_the_shared_vectors_replay(strictness):
    assert len(VECTORS) >= 500
    for vector, verdict in zip(
        VECTORS, Detector(strictness=strictness).predict(TEXTS), strict=True
    ):
        assert verdict.score == pytest.approx(vector["score"], abs=vector["tolerance"])
        if strictness == "balanced":
            assert verdict.scores == pytest.approx(vector["scores"], abs=vector["tolerance"])
        expected = vector["verdicts"][strictness]
        assert {name: getattr(verdict, name) for name in expected} == expected


def test_the_first_stage_alone_replays_the_vectors_closely():
    scores = [verdict.score for verdict in Detector(fast=True).predict(TEXTS)]
    assert scores == pytest.approx([vector["fast_score"] for vector in VECTORS], abs=1e-4)


def test_a_flagged_text_has_the_kind_that_scores_highest(detector):
    for verdict in detector.predict(TEXTS):
        highest = max(verdict.scores, key=verdict.scores.get)
        assert verdict.category == (highest if verdict.flagged else None)


def test_a_detector_can_be_pickled():
    detector = Detector(strictness="strict", fast=True)
    assert pickle.loads(pickle.dumps(detector)).predict(TEXTS) == detector.predict(TEXTS)


@pytest.mark.parametrize(
    ("senders", "texts", "flagged"),
    [
        ("aaa", ["nobody", "wants", "you here"], [True] * 3),
        ("aba", ["nobody", "wants", "you here"], [False] * 3),
        ([None] * 3, ["nobody", "wants", "you here"], [False] * 3),
        ("aaa", ["are you", "coming", "tonight"], [False] * 3),
        ("aaa", ["hey", "you are a stupid loser", "anyway"], [False, True, False]),
        ("", [], []),
    ],
)
def test_one_senders_pieces_are_judged_together(detector, senders, texts, flagged):
    verdicts = detector.predict_conversation(zip(senders, texts, strict=True))
    assert [verdict.flagged for verdict in verdicts] == flagged


@given(any_text)
def test_a_score_does_not_depend_on_the_batch(detector, text):
    others = [f"{'this is a long and harmless post ' * n}" for n in range(31)]
    (alone,), beside = detector.predict([text]), detector.predict([*others, text, text])[-1]
    assert beside.score == pytest.approx(alone.score, abs=1e-6)
    assert 0 <= alone.score <= 1


def test_odd_texts_are_clear(detector):
    verdicts = detector.predict(["", " ", "\ud800", "🎉🎂", "\u0301" * 100_000, "a" * 100_000])
    assert [verdict.flagged for verdict in verdicts] == [False] * 6
    assert verdicts[0].score == 0
    assert verdicts[0].category is None
    assert detector.predict([]) == []


def test_threads_share_a_detector(detector):
    expected = detector.predict(TEXTS)
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(detector.predict, [TEXTS] * 6)) == [expected] * 6


def test_a_threat_after_an_insult_is_still_urgent(detector):
    filler = "we went to the shops and then had some lunch by the river. " * 10
    threat = "i am going to kill you after school"
    (verdict,) = detector.predict([f"you are a stupid ugly loser. {filler} {threat}"])
    assert (verdict.urgent, verdict.category) == (True, "threat")


def test_mistaken_calls_name_the_mistake(detector):
    with pytest.raises(TypeError, match="list of texts"):
        detector.predict("one text")
    with pytest.raises(TypeError, match="Text 2 is NoneType"):
        detector.predict(["fine", None])
    with pytest.raises(TypeError, match="Message 1 is not a pair"):
        detector.predict_conversation(["hi"])
    with pytest.raises(FeedveilError, match="Text 1 has 1,000,000 characters"):
        detector.predict(["x" * 1_000_000])
    with pytest.raises(FeedveilError, match="relaxed, balanced, strict"):
        Detector(strictness="harsh")


def test_the_runtime_sends_no_telemetry(tmp_path):
    """With telemetry on, onnxruntime stores a device id under the home folder as it starts."""
    environment = {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    script = "import feedveil; feedveil.Detector().predict(['hello'])"
    subprocess.run([sys.executable, "-c", script], env=environment, check=True)
    assert list(tmp_path.iterdir()) == []
