"""The popup and the settings change what an open feed shows."""

import time
from contextlib import closing

import pytest
from playwright.sync_api import expect

from support.app import INSULT, KIND, THREAT, ask, covers, open_feed, open_popup, start_afresh
from support.browser import eventually
from support.chromium import Chromium


@pytest.fixture
def chromium(chromium):
    start_afresh(chromium)
    yield chromium
    start_afresh(chromium)


@pytest.fixture
def new_chromium():
    """In a shared browser, the newest service worker may be another test's web page's."""
    with closing(Chromium()) as chromium:
        chromium.close_welcome_page()
        start_afresh(chromium)
        yield chromium


def test_the_popup_shows_the_state_and_switches_it(chromium):
    feed = open_feed(chromium, ("bully", INSULT), ("friend", KIND))
    popup = open_popup(chromium, feed)
    state = popup.get_by_role("status")
    expect(state).to_contain_text("1 post covered here")

    def flip(name):
        return popup.get_by_role("switch", name=name).click

    def press(name):
        return popup.get_by_role("button", name=name).click

    for act, title, covered in [
        (flip("Feedveil"), "Feedveil is off", 0),
        (flip("Feedveil"), "On for X", 1),
        (flip("Use on X"), "Off on X", 0),
        (flip("Use on X"), "On for X", 1),
        (press("Pause"), "Paused", 0),
        (press("Resume"), "On for X", 1),
        (press("Hide all comments"), "On for X", 2),
        (press("Bring comments back"), "On for X", 1),
    ]:
        act()
        expect(state).to_contain_text(title)
        eventually(lambda: covers(feed), covered)


def test_a_pause_ends_by_itself(new_chromium):
    chromium = new_chromium
    app = chromium.open_extension_page("app.html")
    feed = open_feed(chromium, ("bully", INSULT))
    eventually(lambda: covers(feed), 1)
    end = (int(time.time()) + 3600) * 1000
    ask(app, "changeSettings", {"pausedUntil": end})
    eventually(lambda: covers(feed), 0)
    app.wait("async () => (await chrome.alarms.get('settings-time-up'))?.scheduledTime", equals=end)

    # The hour is not waited for: the worker's clock is put forward, and its alarm rung.
    worker = chromium.context.service_workers[-1]
    worker.evaluate("(end) => { self.realNow = Date.now; Date.now = () => end; }", end)
    try:
        worker.evaluate("chrome.alarms.onAlarm.dispatch({ name: 'settings-time-up' })")
        app.wait("async () => (await chrome.storage.local.get()).settings.pausedUntil", equals=0)
    finally:
        worker.evaluate("() => { Date.now = self.realNow; }")
    eventually(lambda: covers(feed), 1)


def test_the_popup_counts_what_is_covered_in_frames(chromium):
    chat = "https://www.youtube.com/live_chat?v=1"
    chromium.web.serve(chat, f'<!doctype html><html lang="en"><p>{INSULT}</p><p>{THREAT}</p>')
    page = f'<!doctype html><html lang="en"><p>{INSULT}</p><iframe src="{chat}"></iframe>'
    tab = chromium.open("https://www.youtube.com/watch?v=1", page)
    state = open_popup(chromium, tab).get_by_role("status")
    expect(state).to_contain_text("3 posts covered here")
    tab.run("() => document.querySelector('iframe').remove()")
    expect(state).to_contain_text("1 post covered here")


def test_the_icon_is_marked_only_on_a_site_that_is_off(chromium):
    app = chromium.open_extension_page("app.html")
    feed = open_feed(chromium, ("bully", INSULT))
    chromium.open("https://bsky.app/", "<!doctype html>")
    marks = """() => Promise.all(["x.com", "bsky.app"].map(async (host) => {
      const [{ id }] = await chrome.tabs.query({ url: `https://${host}/*` });
      return chrome.action.getBadgeText({ tabId: id });
    }))"""
    ask(app, "changeSettings", {"sitesOff": ["x"]})
    app.wait(marks, equals=["off", ""])
    feed.page.reload()
    app.wait(marks, equals=["off", ""])
    app.run("() => chrome.storage.local.set({ pairedSign: 'Sharing with Mum.' })")
    app.wait(marks, equals=["⇄off", "⇄"])
    app.run("() => chrome.storage.local.remove('pairedSign')")
    ask(app, "changeSettings", {"sitesOff": []})
    app.wait(marks, equals=["", ""])


def test_muted_words_and_trusted_friends(chromium):
    settings = chromium.open_extension_page("app.html#settings").page
    for label, text in [
        ("Word, phrase or emoji to mute", "concert"),
        ("Username to trust", "@Pal"),
    ]:
        settings.get_by_label(label).fill(text)
        settings.get_by_label(label).press("Enter")
        expect(settings.get_by_role("button", name=f"Remove {text}")).to_be_visible()

    feed = open_feed(chromium, ("pal", INSULT), ("pal", THREAT), ("other", KIND))
    eventually(lambda: covers(feed), 2)
    eventually(lambda: INSULT in feed.spoken())
    assert THREAT not in feed.spoken()


def test_a_content_script_cannot_reach_the_record_or_the_settings(chromium):
    feed = open_feed(chromium, ("bully", INSULT))
    eventually(lambda: covers(feed), 1)
    worlds = []
    feed.devtools.on(
        "Runtime.executionContextCreated", lambda event: worlds.append(event["context"])
    )
    feed.devtools.send("Runtime.enable")
    world = next(world for world in worlds if world["origin"] == chromium.extension_url)
    for name in ["entries", "changeSettings", "forgetPin"]:
        call = {
            "expression": f"chrome.runtime.sendMessage({{name: '{name}'}})",
            "contextId": world["id"],
        }
        reply = feed.devtools.send(
            "Runtime.evaluate", {**call, "awaitPromise": True, "returnByValue": True}
        )
        assert reply["result"]["value"] == {"error": "That request is not allowed."}


def test_the_hide_all_key_and_the_context_menu(new_chromium):
    chromium = new_chromium
    # No driver can press a browser's own shortcut or menu, so their events are raised directly.
    feed = open_feed(chromium, ("friend", KIND))
    eventually(lambda: KIND in feed.spoken())
    worker = chromium.context.service_workers[-1]
    for covered in [1, 0]:
        worker.evaluate("chrome.commands.onCommand.dispatch('hide-all')")
        eventually(lambda: covers(feed), covered)

    eventually(lambda: KIND in feed.spoken())
    feed.page.get_by_text(KIND).click(button="right")
    for item in ["save", "cover"]:
        worker.evaluate(
            """async (menuItemId) => {
              const [tab] = await chrome.tabs.query({ url: "https://x.com/*" });
              chrome.contextMenus.onClicked.dispatch({ menuItemId, frameId: 0 }, tab);
            }""",
            item,
        )
    eventually(lambda: covers(feed), 1)
    app = chromium.open_extension_page("app.html")
    eventually(
        lambda: [(entry["message"]["text"], entry["saved"]) for entry in ask(app, "entries")],
        [(KIND, True)],
    )


def test_the_paired_sign_shows_on_the_icon_even_while_switched_off(chromium):
    popup = chromium.open_extension_page("popup.html")
    popup.run("() => chrome.storage.local.set({ pairedSign: 'Sharing with Mum.' })")
    ask(popup, "changeSettings", {"enabled": False})
    expect(popup.page.get_by_text("Sharing with Mum.")).to_be_visible()
    popup.wait("() => chrome.action.getBadgeText({})", equals="⇄off")
    popup.run("() => chrome.storage.local.remove('pairedSign')")
    popup.wait("() => chrome.action.getBadgeText({})", equals="off")
