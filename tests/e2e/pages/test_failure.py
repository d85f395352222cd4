"""When protection fails, the user is told and the page stays usable."""

from contextlib import closing, suppress

from playwright.sync_api import Error

from support.app import INSULT, KIND, ask
from support.browser import eventually
from support.chromium import Chromium
from support.pages import (
    append,
    extension_copy,
    open_demo,
    page,
    post,
    wait_covered,
    wait_readable,
)


def test_a_damaged_model(tmp_path):
    extension = extension_copy(tmp_path)
    (extension / "model/model.onnx").write_bytes(b"damaged")
    with closing(Chromium(extension)) as chromium:
        tab = open_demo(chromium, post(KIND))
        eventually(lambda: "You are not protected" in tab.spoken())
        wait_readable(tab, KIND)
        tab.press("Dismiss")
        append(tab, post("a later post"))
        wait_readable(tab, "a later post")
        assert tab.buttons() == []


def test_a_page_that_outlives_the_extension():
    with closing(Chromium()) as chromium:
        tab = open_demo(chromium, post(INSULT))
        wait_covered(tab, INSULT)
        popup = chromium.open_extension_page("popup.html").page
        # The page may close before it has answered.
        with popup.expect_event("close"), suppress(Error):
            popup.evaluate("chrome.runtime.reload()")
        append(tab, post(KIND))
        wait_readable(tab, KIND)
        assert "turned off or updated" in tab.spoken()


def test_an_empty_page_raises_no_alarm_but_bullying_that_no_rule_sees_does(chromium):
    empty = open_demo(chromium, "<h1>Search</h1><p>No results yet.</p><p>Try other words.</p>" * 2)
    redesigned = open_demo(chromium, f"<article><p>{INSULT}</p></article>")
    eventually(lambda: "does not recognise this page" in redesigned.spoken())
    assert "Feedveil" not in empty.spoken()
    append(redesigned, post(KIND))
    eventually(lambda: "does not recognise this page" not in redesigned.spoken())


def test_another_language_stays_readable_under_a_notice_that_comes_once_a_site(chromium):
    german = "Die Jacke ist dick und hell, aber ich habe sie gestern leider im Bus vergessen"
    row = f'<div class="chat-line__message"><span class="message">{german}</span></div>'
    first = chromium.open("https://www.twitch.tv/a", page(row))
    wait_readable(first, german)
    eventually(lambda: "not in English" in first.spoken())

    second = chromium.open("https://www.twitch.tv/b", page(row + row.replace(german, INSULT)))
    wait_covered(second, INSULT)
    eventually(second.covers, 1)
    assert "not in English" not in second.spoken()


def test_switching_off_leaves_the_page_as_it_was(chromium, observer, undoing_choices):
    body = f'<section aria-label="{INSULT}">{post(INSULT)}</section>'
    tab = open_demo(chromium, body)
    wait_covered(tab, INSULT)
    ask(observer.tab, "changeSettings", {"enabled": False})
    tab.wait("() => document.querySelector('main').innerHTML", equals=body)
    append(tab, post(KIND))
    wait_readable(tab, KIND)

    ask(observer.tab, "changeSettings", {"enabled": True})
    wait_covered(tab, INSULT)
