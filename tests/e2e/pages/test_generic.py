"""Pages that no rule fits: a site that the user added, or a known one after a redesign."""

import importlib.util
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path
from urllib.request import urlopen
from uuid import uuid4

import pytest

from support.app import INSULT, KIND, ask
from support.browser import eventually, free_port
from support.chromium import Chromium
from support.pages import (
    IN_STATE,
    OTHER_INSULT,
    Observer,
    append,
    extension_copy,
    open_demo,
    page,
    post,
    readable_frames,
    stranger,
    unique,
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


@pytest.fixture(scope="module")
def with_added_sites(tmp_path_factory):
    # A test cannot answer the browser's permission prompt, so this copy has the permissions.
    access = ["*://127.0.0.1/*", "*://*.forum.example/*"]
    extension = extension_copy(tmp_path_factory.mktemp("extension"), host_permissions=access)
    with closing(Chromium(extension)) as chromium:
        yield chromium


@pytest.fixture
def forum(with_added_sites):
    """Opens a page on a site that the user has added, and gives its tab and an observer."""
    observer = Observer(with_added_sites)
    ask(observer.tab, "changeSettings", {"addedSites": ["forum.example"], "ownNames": ["sam"]})
    registered = "async () => (await chrome.scripting.getRegisteredContentScripts()).length > 0"
    observer.tab.wait(registered)

    def open_page(body):
        address = f"https://forum.example/topic?t={uuid4().int % 10**9}&q=secret"
        return with_added_sites.open(address, page(f"<main>{body}</main>")), observer

    yield open_page
    with_added_sites.close_tabs()


def test_links_and_buttons_are_covered_and_only_rows_are_recorded(forum):
    owl, lone = stranger(), unique(OTHER_INSULT)
    controls = f"""<a href="/a">{lone}</a> <a href="/b">About</a><div><button>{lone}</button></div>
      <div role="button">{lone}</div><details><summary>{lone}</summary></details>
      <p class="empty-chat">{lone}</p>"""
    row = f"""<div class="comment"><span class="author">{owl}</span>
      <time datetime="2027-01-01T10:00:00Z">1h</time><p>{INSULT}</p><a href="/r">Reply</a></div>"""
    tab, observer = forum(controls + row)
    wait_covered(tab, *[lone] * 5, INSULT)
    assert len(tab.run("(parts) => parts.flatMap(window.readable)", ["About", "Reply", owl])) == 3
    assert readable_frames(tab) == 0
    assert observer.logged_with(lone) == []
    [entry] = observer.logged(owl)
    assert entry["precision"] == "second"
    assert "?t=" in entry["address"]
    assert "secret" not in entry["address"]


def test_a_lone_sentence_is_held_but_a_line_that_keeps_changing_never_blinks(forum):
    tab, _ = forum("<section><div></div></section>")
    append(tab, f"<p>{INSULT}</p>")
    wait_covered(tab, INSULT)
    assert readable_frames(tab) == 0

    say = """async (words) => {
      document.querySelector('section div').innerHTML = `<span>${words}</span>`;
      await new Promise(requestAnimationFrame);
      return window.readable(words).length;
    }"""
    tab.run(say, "and then we left")
    wait_readable(tab, "and then we left")
    assert [tab.run(say, f"and then we saw {number} boats") for number in range(5)] == [1] * 5


def test_a_line_keeps_its_senders_name_and_her_own_is_not_recorded(forum):
    owl, own = stranger(), unique(OTHER_INSULT)
    lines = f"<p><b>{owl}</b>: {INSULT}</p><p><b>wren</b> {INSULT}</p>"
    lines += f"<p><b>Sam:</b> {own}</p><p>sam: {own}</p>"
    tab, observer = forum(f'<div id="chat">{lines}</div>')
    observer.wait_logged(owl, INSULT)
    eventually(lambda: len(tab.run(IN_STATE, "covered")), 4)
    assert tab.run("(names) => names.flatMap(window.readable)", [owl, "wren"]) == [owl, "wren"]
    assert observer.logged_with(own) == []


@pytest.mark.parametrize("line", ["TEXT", "<b>Robin</b>: TEXT", "Robin: TEXT"])
def test_what_the_user_has_just_sent_is_not_recorded(forum, line):
    own = unique(OTHER_INSULT)
    send = f"""const box = event.target;
      if (event.key !== 'Enter') return;
      box.insertAdjacentHTML('beforebegin', `<li>{line.replace("TEXT", "${box.value}")}</li>`);
      box.value = ''"""
    tab, observer = forum(f'<input onkeydown="{send}">')
    tab.page.fill("input", own)
    tab.page.press("input", "Enter")
    # Anyone can type a name before their words, so that line is covered all the same.
    eventually(lambda: len(tab.run(IN_STATE, "covered" if line[0] == "R" else "clear")), 1)
    assert observer.logged_with(own) == []

    # Copying someone's words into a draft does not make their post the user's.
    tab.page.fill("input", INSULT)
    tab.page.click("input")
    append(tab, f"<li>{INSULT}</li>")
    eventually(lambda: INSULT in tab.run(IN_STATE, "covered"))


def test_text_beside_an_edit_box_is_hidden_and_the_box_still_works(chromium, observer):
    mirror = f"<li>{OTHER_INSULT}<textarea>{OTHER_INSULT}</textarea></li>"
    tab = open_demo(chromium, f"<li>{INSULT}<div contenteditable>draft</div></li>{mirror}")
    eventually(lambda: "Show" in tab.buttons())
    tab.page.fill("[contenteditable]", "my reply")
    wait_readable(tab, "my reply")
    assert readable_frames(tab) == 0
    assert INSULT not in tab.spoken()
    assert not [text for text in observer.sent() if OTHER_INSULT in text["text"]]
    tab.press("Show")
    wait_readable(tab, INSULT)


@pytest.fixture
def isso(tmp_path):
    """The address of Isso, a comment server with a front end of its own."""
    if not importlib.util.find_spec("isso"):
        pytest.skip("Isso is not installed")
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


def test_it_covers_comments_on_isso_once_the_user_adds_the_site(isso, with_added_sites):
    chromium = with_added_sites
    thread = f'<script src="{isso}/js/embed.min.js"></script><section id="isso-thread"></section>'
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
