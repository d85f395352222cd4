"""The model inside real browsers: the same answers as Python, and no silent failure."""

import json
import shutil
from contextlib import closing
from pathlib import Path
from unicodedata import ucd_3_2_0

import pytest
from browsers import built_extension
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from feedveil import Detector
from support.app import INSULT, KIND, THREAT, ask, open_feed, open_popup
from support.chromium import Chromium

VECTORS = Path(__file__).parent.parent / "vectors" / "vectors.json"

# The texts go in as JSON text, as a lone surrogate would not survive a browser's driver.
CHECK = """async (texts) => {
  const request = { texts: JSON.parse(texts) };
  return JSON.stringify(await chrome.runtime.sendMessage({ name: "check", request }));
}"""


# Each language has its own edition of Unicode, so the newest characters are left out.
CHARACTERS = st.characters().filter(lambda character: ucd_3_2_0.category(character) != "Cn")
FRAGMENTS = st.one_of(
    st.sampled_from([INSULT, THREAT, KIND, f"{KIND} " * 12, *INSULT.split()]),
    st.sampled_from(["@sam ", "https://t.co/x1", "l.o.s.e.r", "1d10t", "Σ", "İ", "ﬃ", "𝐤𝐲𝐬", "🅰"]),
    st.text("aeilo1@!$ .*_-'\n\t\u0301\u200b\u2028\ud83d🐷🏽", max_size=8),
    st.text(CHARACTERS, max_size=4),
)
TEXTS = st.builds(str.join, st.sampled_from(["", " "]), st.lists(FRAGMENTS, max_size=8))


def opinions(browser, texts):
    return opinions_in(browser.open_extension_page("app.html"), texts)


def opinions_in(tab, texts):
    return json.loads(tab.run(CHECK, json.dumps(texts)))["value"]


def test_the_browser_agrees_with_python_on_the_shared_vectors(browser):
    vectors = json.loads(VECTORS.read_text(encoding="utf-8"))
    assert len(vectors) >= 500
    found = opinions(browser, [vector["text"] for vector in vectors])
    for vector, opinion in zip(vectors, found, strict=True):
        text = ascii(vector["text"][:80])
        assert opinion["ids"] == vector["ids"], text
        assert opinion["score"] == pytest.approx(vector["score"], abs=1e-4), text
        assert opinion["scores"] == pytest.approx(vector["scores"], abs=1e-4), text
        assert opinion["verdicts"] == vector["verdicts"], text


def test_the_browser_agrees_with_python_on_any_text(browser):
    tab, detector = browser.open_extension_page("app.html"), Detector()

    @settings(max_examples=25, suppress_health_check=list(HealthCheck))
    @given(st.lists(TEXTS, min_size=8, max_size=8))
    def agree(texts):
        for verdict, opinion in zip(detector.predict(texts), opinions_in(tab, texts), strict=True):
            assert opinion["score"] == pytest.approx(verdict.score, abs=1e-4)
            assert opinion["scores"] == pytest.approx(verdict.scores, abs=1e-4)

    agree()


def test_a_score_does_not_depend_on_its_batch(chromium):
    [alone] = opinions(chromium, [INSULT])
    crowd = [f"{count} " + "a long and pleasant day " * count for count in range(40)]
    assert opinions(chromium, [*crowd, INSULT])[-1]["score"] == pytest.approx(
        alone["score"], abs=1e-6
    )


def test_the_limit_of_length_counts_code_points(chromium):
    at_limit, past_limit = opinions(chromium, ["🐈" * 100_000, "a" * 100_001])
    assert at_limit is not None
    assert past_limit is None


def test_a_damaged_model_is_reported_in_the_popup_and_on_the_icon(tmp_path):
    extension = shutil.copytree(built_extension("chrome"), tmp_path / "extension")
    model = extension / "model" / "model.onnx"
    model.write_bytes(model.read_bytes()[:-1])
    with closing(Chromium(extension)) as chromium:
        popup = open_popup(chromium, open_feed(chromium, ("bully", INSULT)))
        expect(popup.get_by_role("status")).to_contain_text("You are not protected")
        app = chromium.open_extension_page("app.html")
        assert ask(app, "health")["failure"] == "The model is damaged (model.onnx)."
        app.wait("() => chrome.action.getBadgeText({})", equals="!")
