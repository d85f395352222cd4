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
ASSESS = """async (request) =>
  JSON.stringify(await chrome.runtime.sendMessage({ name: "assess", request: JSON.parse(request) }))
"""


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


def opinions_in(tab, texts, senders=None):
    request = {"texts": texts, "senders": senders or []}
    return json.loads(tab.run(ASSESS, json.dumps(request)))["value"]


def test_the_browser_agrees_with_python_on_the_shared_vectors(browser):
    vectors = json.loads(VECTORS.read_text(encoding="utf-8"))
    assert len(vectors) >= 500
    found = opinions(browser, [vector["text"] for vector in vectors])
    for vector, opinion in zip(vectors, found, strict=True):
        text, expected = ascii(vector["text"][:80]), vector["verdicts"]["balanced"]
        assert opinion["score"] == pytest.approx(vector["score"], abs=vector["tolerance"]), text
        assert opinion["scores"] == pytest.approx(vector["scores"], abs=vector["tolerance"]), text
        opinion["flagged"] = opinion["category"] is not None
        assert {name: opinion[name] for name in expected} == expected, text


def test_the_browser_agrees_with_python_on_any_conversation(browser):
    tab, detector = browser.open_extension_page("app.html"), Detector()

    @settings(max_examples=15, suppress_health_check=list(HealthCheck))
    @given(
        st.lists(st.tuples(st.sampled_from(["a", "a", "a", None]), TEXTS), min_size=8, max_size=8)
    )
    def agree(messages):
        senders, texts = zip(*messages, strict=True)
        found = opinions_in(tab, texts, senders)
        for verdict, opinion in zip(detector.predict_conversation(messages), found, strict=True):
            assert opinion["score"] == pytest.approx(verdict.score, abs=0.025)
            assert opinion["scores"] == pytest.approx(verdict.scores, abs=0.025)

    agree()


def test_a_score_does_not_depend_on_its_batch(chromium):
    [alone] = opinions(chromium, [INSULT])
    crowd = [f"{count} " + "a long and pleasant day " * count for count in range(40)]
    assert opinions(chromium, [*crowd, INSULT])[-1]["score"] == pytest.approx(
        alone["score"], abs=1e-6
    )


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
