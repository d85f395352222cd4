"""Generic mode: pages that no rule fits."""

import importlib.util
import os
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path
from urllib.request import urlopen

import pytest

from support.app import INSULT, KIND, ask
from support.browser import eventually, free_port
from support.chromium import Chromium
from support.pages import (
    IN_STATE,
    OTHER_INSULT,
    append,
    extension_copy,
    open_demo,
    page,
    post,
    readable_frames,
    wait_covered,
    wait_readable,
)


def redesigned(text):
    return post(text).replace('"post"', '"x1f"').replace('"text"', '"q9z"')


def test_it_takes_over_after_a_redesign(browser):
    split = "you are such a path<i>e</i>tic worthless loser"
    tab = open_demo(browser, redesigned(INSULT) + redesigned(KIND) + redesigned(split))
    wait_covered(tab, INSULT, INSULT)
    wait_readable(tab, KIND)
    append(tab, redesigned(INSULT))
    wait_covered(tab, INSULT, INSULT, INSULT)
    assert readable_frames(tab) == 0


def test_it_takes_over_when_navigation_leads_to_an_unknown_layout(chromium):
    tab = open_demo(chromium, post(KIND))
    wait_readable(tab, KIND)
    navigate = """(html) => {
      history.pushState(null, '', '/elsewhere');
      document.querySelector('main').innerHTML = html;
    }"""
    tab.run(navigate, redesigned(INSULT))
    wait_covered(tab, INSULT)
    assert readable_frames(tab) == 0


def test_it_leaves_the_interface_alone(chromium, observer):
    interface = """<nav>Loser lounge</nav><button>Block this idiot</button>
      <div role="button">Report</div><p><a href="/u">ugly_duckling</a></p><p>12:30</p>"""
    tab = open_demo(chromium, f"{interface}<div><span>owl</span><span>{KIND}</span></div>")
    wait_readable(tab, KIND)
    assert [post["text"] for post in observer.judged()] == [f"owl {KIND}"]


def test_what_the_user_has_just_sent_is_theirs(chromium, observer):
    send = """const box = event.target;
      if (event.key !== 'Enter') return;
      box.before(Object.assign(document.createElement('p'), { textContent: box.value }));
      box.value = ''"""
    tab = open_demo(chromium, f'<input onkeydown="{send}">')
    tab.page.fill("input", OTHER_INSULT)
    tab.page.press("input", "Enter")
    tab.wait(IN_STATE, "clear", equals=[OTHER_INSULT])
    assert observer.judged() == []

    # Copying someone's words into a draft does not make their post the user's.
    tab.page.fill("input", INSULT)
    tab.page.click("input")
    append(tab, f"<p>{INSULT}</p>")
    wait_covered(tab, INSULT)


def test_text_beside_an_edit_box_is_hidden_and_the_box_still_works(chromium, observer):
    mirror = f"<div>{OTHER_INSULT}<textarea>{OTHER_INSULT}</textarea></div>"
    tab = open_demo(chromium, f"<div>{INSULT}<div contenteditable>draft</div></div>{mirror}")
    eventually(lambda: "Show" in tab.buttons())
    tab.page.fill("[contenteditable]", "my reply")
    wait_readable(tab, "my reply")
    assert readable_frames(tab) == 0
    assert INSULT not in tab.spoken()
    assert [post["text"] for post in observer.judged()] == [INSULT]
    tab.press("Show")
    wait_readable(tab, INSULT)


@pytest.fixture
def isso(tmp_path):
    """The address of Isso, a comment server with a front end of its own."""
    if not importlib.util.find_spec("isso"):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Isso is not installed")
    address = f"http://127.0.0.1:{free_port()}"
    config = tmp_path / "isso.cfg"
    config.write_text(
        f"[general]\ndbpath = {tmp_path}/comments.db\nhost = {address}\n"
        f"[server]\nlisten = {address}\n[guard]\nenabled = false\n"
    )

    def is_up():
        with suppress(OSError), urlopen(f"{address}/info"):
            return True

    command = [Path(sys.executable).with_name("isso"), "-c", config, "run"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as server:
        try:
            eventually(is_up, timeout=30)
            yield address
        finally:
            server.kill()


def test_it_covers_comments_on_isso_once_the_user_adds_the_site(isso, tmp_path):
    # A test cannot answer the browser's permission prompt, so this copy has the permission.
    extension = extension_copy(tmp_path / "extension", host_permissions=["*://127.0.0.1/*"])
    thread = f'<script src="{isso}/js/embed.min.js"></script><section id="isso-thread"></section>'
    with closing(Chromium(extension)) as chromium:
        for text in (INSULT, KIND):
            comment = {"text": text, "author": "Owl", "title": "Art show"}
            assert chromium.context.request.post(f"{isso}/new?uri=/blog", data=comment).ok
        chromium.context.clear_cookies()
        chromium.context.route(
            f"{isso}/blog", lambda route: route.fulfill(body=page(thread), content_type="text/html")
        )
        already_open = chromium.open(f"{isso}/blog")
        wait_readable(already_open, INSULT)

        app = chromium.open_extension_page("app.html")
        ask(app, "changeSettings", {"addedSites": ["127.0.0.1"]})
        wait_covered(already_open, INSULT)

        tab = chromium.open(f"{isso}/blog")
        wait_covered(tab, INSULT)
        wait_readable(tab, KIND)
        tab.page.fill(".isso-textarea", OTHER_INSULT)
        tab.page.get_by_role("button", name="Submit").click()
        tab.wait(f"(text) => ({IN_STATE})('clear').includes(text)", OTHER_INSULT)
        assert readable_frames(tab) == 0
        assert tab.errors == []
