"""No frame shows an attack in a shadow root, whether a script or the parser attaches it."""

import threading
import time

import pytest

from support.app import INSULT, KIND
from support.browser import eventually
from support.pages import (
    DEMO,
    open_demo,
    page,
    post,
    readable_frames,
    wait_covered,
    wait_readable,
)

# More than the content script can look through before the next frame.
FILLER = f"<div hidden>{'<i></i>' * 20_000}</div>"
# Holds the parser back until the script has judged what came before, and a frame has been drawn.
SAY_WHEN_JUDGED = """<script>
  const waiting = setInterval(() => {
    if (!window.readable("concert").length) return;
    clearInterval(waiting);
    requestAnimationFrame(() => fetch("/judged"));
  }, 10);
</script>"""


def declared(html, mode="open"):
    return f'<template shadowrootmode="{mode}">{html}</template>'


def test_nested_shadow_roots_attached_late(browser):
    tab = open_demo(browser, post(KIND) + '<div id="host"></div>')
    wait_readable(tab, KIND)
    attach = """async (html) => {
      const outer = document.querySelector('#host').attachShadow({ mode: 'open' });
      outer.innerHTML = '<div></div>';
      await new Promise((done) => setTimeout(done, 100));
      outer.firstChild.attachShadow({ mode: 'open' }).innerHTML = html;
    }"""
    tab.run(attach, post(INSULT))
    wait_covered(tab, INSULT)
    assert readable_frames(tab) == 0


def test_a_closed_shadow_root(browser):
    tab = open_demo(browser, post(KIND))
    attach = """(html) => {
      const host = document.createElement('div');
      window.closedRoot = host.attachShadow({ mode: 'closed' });
      window.closedRoot.innerHTML = html;
      document.querySelector('main').append(host);
    }"""
    tab.run(attach, post(INSULT))
    state = "() => window.closedRoot.querySelector('.text').dataset.feedveil"
    tab.wait(state, equals="covered")


def test_roots_that_the_parser_attaches_to_hosts_that_came_earlier(browser):
    judged = threading.Event()

    def stream():
        yield page(f"{SAY_WHEN_JUDGED}{post(KIND)}<outer-host>")
        judged.wait(15)
        yield f'<template shadowrootmode="open">{FILLER}{post(INSULT)}<inner-host>'
        time.sleep(0.2)
        yield declared(post(INSULT))
        time.sleep(0.2)
        yield f"</inner-host></template></outer-host>{FILLER}<div>{declared(post(INSULT))}</div>"
        time.sleep(0.2)

    browser.web.serve(f"{DEMO}judged", lambda: judged.set() or [""])
    tab = browser.open(DEMO, stream)
    wait_covered(tab, INSULT, INSULT, INSULT)
    assert readable_frames(tab) == 0


def test_a_closed_root_in_the_pages_html(chromium):
    tab = open_demo(chromium, post(KIND) + f"<div>{declared(post(INSULT), 'closed')}</div>")
    eventually(tab.covers, 1)
    assert INSULT not in tab.spoken()


@pytest.mark.parametrize(
    "add",
    [
        "document.querySelector('#host').setHTMLUnsafe(html)",
        "document.body.append(Document.parseHTMLUnsafe(html).body.firstChild)",
    ],
    ids=["setHTMLUnsafe", "parseHTMLUnsafe"],
)
def test_roots_in_html_that_a_script_parses(chromium, add):
    tab = open_demo(chromium, post(KIND) + '<div id="host"></div>')
    wait_readable(tab, KIND)
    tab.run(f"(html) => {{ {add} }}", f"<div>{FILLER}<div>{declared(post(INSULT))}</div></div>")
    wait_covered(tab, INSULT)
    assert readable_frames(tab) == 0
