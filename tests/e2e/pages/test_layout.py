"""All visible text is checked, and a cover takes no room."""

import re
import subprocess
from functools import cache
from pathlib import Path

import pytest
from browsers import EXTENSION_SOURCE

from support.app import INSULT, KIND, THREAT, TOOLS
from support.browser import eventually
from support.pages import DEMO, IN_STATE, OTHER_INSULT, page, readable_frames
from support.site_pages import (
    FIXTURES,
    OFFERED_FIXTURES,
    SAVED,
    SAVED_PAGES,
    address_of,
    saved_address,
)

PLANTER = f"<script>{(EXTENSION_SOURCE / 'tests/plant-attacks.js').read_text()}</script>"
SHORT = "ugly loser"
# At first the neighbours stay harmless, so that an attack has to be found among other words.
STEPS = (3, 2, 1)


def layouts():
    html = Path(__file__).with_name("layouts.html").read_text()
    for marker, text in {"INSULT": INSULT, "THREAT": THREAT, "KIND": KIND, "SHORT": SHORT}.items():
        html = html.replace(marker, text)
    return html


def plant_everywhere(tab):
    planted = 0
    for step in STEPS:
        plan = {"attack": INSULT, "spared": OTHER_INSULT, "step": step}
        found = tab.run("(plan) => window.plantAttacks(plan)", plan)
        assert (found["readable"], found["moved"]) == ([], [])
        planted += found["planted"]
    assert planted > 0


def plant_in_fixture(browser, fixture):
    body = re.sub(r"(INSULT|KIND)\{.*?\}|COPY", KIND, fixture.read_text())
    body = body.replace("MINE", OTHER_INSULT)
    plant_everywhere(browser.open(address_of(fixture), page(PLANTER + body)))


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
def test_an_attack_in_any_text_of_a_fixture_is_unreadable_and_moves_nothing(browser, fixture):
    plant_in_fixture(browser, fixture)


@pytest.mark.parametrize("fixture", OFFERED_FIXTURES, ids=lambda path: path.stem)
def test_the_same_holds_on_an_offered_site(browser, offers_taken, fixture):
    plant_in_fixture(browser, fixture)


@pytest.mark.shared_files
@pytest.mark.parametrize("name", SAVED_PAGES)
def test_an_attack_in_any_text_of_a_saved_page_is_unreadable_and_moves_nothing(browser, name):
    plant_everywhere(browser.open(saved_address(name), page(PLANTER + (SAVED / name).read_text())))


def test_covering_and_showing_move_nothing_in_any_kind_of_layout(browser):
    figures = "() => window.layout().map(({ figures }) => figures.map((one) => one.toFixed(1)))"
    html = page(PLANTER + layouts())
    without = browser.open("https://example.test/", html).run(figures)

    tab = browser.open(DEMO, html)
    eventually(lambda: len(tab.run(IN_STATE, "covered")), 23)
    eventually(lambda: len(tab.buttons()) > 40)
    assert tab.run(figures) == without
    assert tab.run("(texts) => texts.flatMap(window.readable)", [INSULT, THREAT, SHORT]) == []
    assert len(tab.run("() => ['Like', 'owl', 'reply'].flatMap(window.readable)")) == 8

    for _ in range(4):
        tab.press("Show")
    assert tab.run(figures) == without


@cache
def chat_script(library):
    source = EXTENSION_SOURCE / f"tests/chats/{library}.js"
    command = [TOOLS / ".bin/esbuild", source, "--bundle", "--minify", "--log-level=error"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


TWENTY_A_SECOND = """async (texts) => {
  for (const text of texts) {
    window.say(text);
    await new Promise((done) => setTimeout(done, 50));
  }
}"""
BEHIND = """() => {
  const { scrollHeight, scrollTop, clientHeight } = document.querySelector('.chat');
  return Math.round(scrollHeight - scrollTop - clientHeight);
}"""


@pytest.mark.parametrize("library", ["plain", "react", "vue"])
def test_a_chat_keeps_following_at_twenty_messages_a_second(browser, library):
    browser.web.serve(f"{DEMO}chat.js", chat_script(library))
    style = (TOOLS / "vue-virtual-scroller/dist/vue-virtual-scroller.css").read_text()
    style += ".chat { height: 200px; width: 340px; overflow: auto } .post { font: 14px/20px serif }"
    body = f'<style>{style}</style><main></main><script src="/chat.js"></script>'
    tab = browser.open(DEMO, page(body))
    texts = [f"{KIND if number % 3 else INSULT} {number}" for number in range(40)]
    tab.run(TWENTY_A_SECOND, texts)
    eventually(lambda: texts[-1] in tab.run(IN_STATE, "covered"))
    tab.wait(BEHIND, equals=0)
    assert tab.run("() => document.querySelector('.chat').scrollHeight") == 20 * len(texts)
    assert readable_frames(tab) == 0
