"""Firefox for Android, as nearly as a computer can be one: no menus, keys, windows or policies.

Only Chromium can be driven with a phone's screen, so the taps are made there.
"""

import json
import shutil
from contextlib import closing

import pytest
from browsers import built_extension
from playwright.sync_api import expect

from support.added_sites import allow
from support.app import INSULT, KIND, THREAT, ask, covers, feed_html, open_popup, start_afresh
from support.browser import eventually
from support.chromium import Chromium
from support.firefox import Firefox

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
# Playwright's own pretence of a finger does not reach an extension's pages.
COARSE_POINTER = "--blink-settings=primaryPointerType=2,availablePointerTypes=2"
VIEWPORT = '<meta name="viewport" content="width=device-width">'
REMOVE_APIS = """for (const api of [globalThis.browser, globalThis.chrome].filter(Boolean)) {
  Object.defineProperty(api, "windows", { value: undefined });
  Object.defineProperty(api.storage, "managed", { value: undefined });
}
"""
REMAINING_APIS = """() => ["menus", "contextMenus", "commands", "windows"]
  .filter((name) => (self.browser ?? chrome)[name])"""
TOO_SMALL = """() => [...document.querySelectorAll("button, nav a, select, .switch, summary")]
  .filter((control) => control.checkVisibility() && control.offsetHeight < 44)
  .map((control) => control.textContent)"""


def as_on_android(target, folder):
    shutil.copytree(built_extension(target), folder, dirs_exist_ok=True)
    manifest = json.loads((folder / "manifest.json").read_text())
    del manifest["commands"]
    manifest["permissions"].remove("contextMenus")
    (folder / "manifest.json").write_text(json.dumps(manifest))
    (folder / "android.js").write_text(REMOVE_APIS)
    background = folder / "background.js"
    background.write_text(f'import "./android.js";{background.read_text()}')
    for page in folder.glob("*.html"):
        page.write_text(
            page.read_text().replace("<head>", '<head><script src="/android.js"></script>')
        )
    return folder


@pytest.fixture(scope="module")
def running_phone(tmp_path_factory):
    extension = as_on_android("chrome", tmp_path_factory.mktemp("phone"))
    with closing(Chromium(extension, [COARSE_POINTER], **PHONE)) as phone:
        assert phone.context.service_workers[0].evaluate(REMAINING_APIS) == []
        yield phone


@pytest.fixture
def phone(running_phone):
    yield running_phone
    running_phone.close_tabs()
    start_afresh(running_phone)


def open_feed(browser, *posts):
    return browser.open("https://x.com/home", feed_html(*posts) + VIEWPORT)


def choose(feed, name):
    """A bar with little room keeps most of its buttons behind one."""
    ways = [name, "More", "Shown", "Marked fine", "Cover or save"]
    eventually(lambda: any(way in feed.buttons() for way in ways))
    first = next(way for way in ways if way in feed.buttons())
    feed.tap(first)
    if first != name:
        feed.tap(name)


def tap_in_popup(phone, feed, name):
    open_popup(phone, feed).get_by_role("button", name=name).tap()


def saved_texts(phone):
    app = phone.open_extension_page("popup.html")
    texts = [entry["message"]["text"] for entry in ask(app, "entries") if entry["saved"]]
    app.close()
    return texts


def test_firefox_starts_and_covers_without_them(tmp_path):
    with closing(Firefox(as_on_android("firefox", tmp_path))) as firefox:
        feed = open_feed(firefox, ("bully", INSULT))
        eventually(lambda: covers(feed), 1)
        app = firefox.open_extension_page("app.html#welcome")
        in_background = f"""async () => {{
          const self = await browser.runtime.getBackgroundPage();
          return ({REMAINING_APIS})();
        }}"""
        assert app.run(in_background) == []
        # The last of the background's listeners, and the last of its first jobs.
        ask(app, "changeSettings", {"sitesOff": ["x"]})
        eventually(lambda: covers(feed), 0)
        app.wait("async () => 'schoolSetup' in await browser.storage.local.get()")


def test_a_cover_works_by_touch(phone):
    feed = open_feed(phone, ("bully", INSULT))
    feed.tap("Show")
    eventually(lambda: INSULT in feed.spoken())
    choose(feed, "Cover again")
    eventually(feed.covers, 1)
    choose(feed, "This is fine")
    eventually(feed.covers, 0)
    choose(feed, "Undo")
    eventually(feed.covers, 1)

    feed = open_feed(phone, ("bully", THREAT))
    with phone.context.expect_page() as opened:
        feed.tap("Get help")
    expect(opened.value.locator("main")).to_contain_text("Childline")


def test_the_popup_does_by_touch_what_the_menu_and_keys_do(phone):
    feed = open_feed(phone, ("friend", KIND))
    tap_in_popup(phone, feed, "Hide all comments")
    eventually(feed.covers, 1)
    tap_in_popup(phone, feed, "Bring comments back")
    eventually(feed.covers, 0)

    tap_in_popup(phone, feed, "Cover or save a post")
    choose(feed, "Save this")
    eventually(lambda: saved_texts(phone), [KIND])
    feed.page.bring_to_front()
    choose(feed, "Cover this")
    eventually(feed.covers, 1)
    feed.tap("Done")
    eventually(lambda: "Done" in feed.buttons(), False)

    popup = open_popup(phone, feed)
    with phone.context.expect_page() as opened:
        popup.get_by_role("link", name="My record").tap()
    expect(opened.value.get_by_role("heading", level=1)).to_have_text("My record")


def test_the_welcome_page_speaks_of_taps_and_adds_a_site_with_one(phone):
    allow(phone, "steamcommunity.com")
    page = phone.open_extension_page("app.html#welcome").page
    page.get_by_role("button", name="Protect Steam").tap()
    expect(page.get_by_role("button", name="Steam is protected")).to_be_visible()
    expect(page.locator("main")).to_contain_text("tap your browser's menu")
    expect(page.locator("main")).not_to_contain_text("right-click")


def test_every_page_fits_a_phone_and_a_finger(phone):
    feed = open_feed(phone, ("bully", f"@me {THREAT}"))
    eventually(feed.covers, 1)
    for path, once_shown in [
        ("popup.html", "Feedveil is on"),
        ("app.html#welcome", "Telegram"),
        ("app.html#record", "Bully"),
        ("app.html#phone", "WhatsApp"),
        ("app.html#family", "Model updates"),
        ("app.html#settings", "Telegram"),
        ("app.html#help", "Childline"),
    ]:
        tab = phone.open_extension_page(path)
        expect(tab.page.locator("main")).to_contain_text(once_shown)
        assert tab.run("() => document.documentElement.scrollWidth") == 360, path
        assert tab.run(TOO_SMALL) == [], path
        tab.close()
