import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedveil import Detector, FeedveilError
from feedveil.bundle import SHIPPED_BUNDLE, STRICTNESS, load_bundle
from feedveil.encoder import Encoder
from feedveil.windows import window_starts
from support.tokenizers_one import environment_with_tokenizers_one

VECTORS_FILE = Path(__file__).parent.parent / "vectors" / "vectors.json"
VECTORS = json.loads(VECTORS_FILE.read_text())
TEXTS = [vector["text"] for vector in VECTORS]
ENCODER = Encoder(load_bundle(SHIPPED_BUNDLE).tokenizer.decode())
any_text = st.text(st.characters() | st.sampled_from("aeilost .0134$@\ud83dа\u200d"))


@pytest.mark.parametrize("strictness", STRICTNESS)
def test_the_shared_vectors_replay(strictness):
    assert len(VECTORS) >= 500
    for vector, verdict in zip(
        VECTORS, Detector(strictness=strictness).predict(TEXTS), strict=True
    ):
        assert verdict.score == pytest.approx(vector["score"], abs=1e-4)
        assert verdict.scores == pytest.approx(vector["scores"], abs=1e-4)
        expected = vector["verdicts"][strictness]
        assert {name: getattr(verdict, name) for name in expected} == expected


def test_both_tokenizers_versions_give_the_vectors_ids():
    script = """
import json, sys, tokenizers
from feedveil.bundle import SHIPPED_BUNDLE, load_bundle
from feedveil.encoder import Encoder
encoder = Encoder(load_bundle(SHIPPED_BUNDLE).tokenizer.decode())
print(json.dumps([tokenizers.__version__[0], encoder.encode(json.load(sys.stdin))]))
"""
    for major, environment in (("0", os.environ), ("1", environment_with_tokenizers_one())):
        output = subprocess.check_output(
            [sys.executable, "-c", script], input=json.dumps(TEXTS), env=environment, text=True
        )
        assert json.loads(output) == [major, [vector["ids"] for vector in VECTORS]]


@given(st.lists(any_text, min_size=1, max_size=8))
def test_bulk_encoding_gives_the_same_ids_and_none_is_unknown(texts):
    alone = [ENCODER.encode([text])[0] for text in texts]
    assert ENCODER.encode(texts * 64)[: len(texts)] == alone
    assert not any(0 in ids for ids in alone)


@given(st.integers(0, 500), st.integers(1, 70), st.integers(1, 70))
def test_windows_cover_every_token_and_stay_inside(length, window, stride):
    starts = window_starts(length, window, min(stride, window))
    covered = {i for start in starts for i in range(start, min(start + window, length))}
    assert covered == set(range(length))
    assert starts == sorted(set(starts))
    assert all(start == 0 or start + window <= length for start in starts)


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
