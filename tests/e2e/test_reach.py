"""Where the extension runs beyond its manifest: open tabs, added sites and private windows."""

import json
from contextlib import closing

import pytest
from browsers import built_extension
from marionette_driver import By, Keys
from marionette_driver.addons import Addons

from support.app import INSULT, KIND, ask, covers, feed_html, open_feed
from support.browser import eventually
from support.chromium import Chromium
from support.firefox import Firefox, FirefoxTab

FORUM = f'<!doctype html><html lang="en"><p>{INSULT}</p><p>{KIND}</p>'
ADDRESS_BOX = "Address of another site"

# What the "Run in Private Windows" switch on Firefox's add-ons page does.
ALLOW_IN_PRIVATE = """
  const [id] = arguments;
  const load = (name) => ChromeUtils.importESModule(`resource://gre/modules/${name}.sys.mjs`)[name];
  return load("ExtensionPermissions")
    .add(id, { permissions: ["internal:privateBrowsingAllowed"], origins: [] })
    .then(() => load("AddonManager").getAddonByID(id))
    .then((addon) => addon.reload());
"""


@pytest.fixture(scope="module")
def chromium():
    with closing(Chromium()) as chromium:
        yield chromium


@pytest.fixture(scope="module")
def firefox(running_firefox):
    """Not the shared one, which a reinstall would upset. Asking for that skips without Firefox."""
    with closing(Firefox(prefs={"extensions.webextOptionalPermissionPrompts": False})) as firefox:
        yield firefox


def addon_id():
    manifest = json.loads((built_extension("firefox") / "manifest.json").read_text())
    return manifest["browser_specific_settings"]["gecko"]["id"]


def test_chromium_covers_another_site_only_while_it_is_added(chromium):
    forum = chromium.open("https://forum.test/", FORUM)
    assert INSULT in forum.spoken()

    # A headless browser cannot show its question, so answer yes beforehand on its own page.
    chromium.new_tab("chrome://extensions").run(
        "(id) => chrome.developerPrivate.addHostPermission(id, '*://forum.test/*')",
        chromium.extension_url.split("/")[2],
    )
    settings = chromium.open_extension_page("app.html#settings").page
    settings.get_by_label(ADDRESS_BOX).fill("https://Forum.test/threads/1")
    settings.get_by_label(ADDRESS_BOX).press("Enter")
    forum.page.bring_to_front()
    eventually(lambda: covers(forum), 1)
    forum.page.reload()
    eventually(lambda: covers(forum), 1)

    settings.get_by_role("button", name="Remove forum.test").click()
    forum.page.bring_to_front()
    eventually(lambda: covers(forum), 0)


def test_chromium_covers_a_tab_that_was_open_before(chromium):
    manager = chromium.new_tab("chrome://extensions")
    extension_id = chromium.extension_url.split("/")[2]
    manager.run("(id) => chrome.management.setEnabled(id, false)", extension_id)
    feed = open_feed(chromium, ("bully", INSULT), ("friend", KIND))
    assert INSULT in feed.spoken()
    manager.run("(id) => chrome.management.setEnabled(id, true)", extension_id)
    eventually(lambda: covers(feed), 1)


def test_firefox_covers_an_added_site(firefox):
    forum = firefox.open("https://forum.test/", FORUM)
    settings = firefox.open_extension_page("app.html#settings")
    box = f'[aria-label="{ADDRESS_BOX}"]'
    settings.wait("(box) => !!document.querySelector(box)", box)
    for keys in ["forum.test", Keys.ENTER]:
        firefox.marionette.find_element(By.CSS_SELECTOR, box).send_keys(keys)
    eventually(lambda: covers(forum), 1)
    reopened = firefox.open("https://forum.test/")
    eventually(lambda: covers(reopened), 1)


def test_a_private_window_is_covered_and_not_logged(firefox):
    marionette = firefox.marionette
    with marionette.using_context("chrome"):
        marionette.execute_script(ALLOW_IN_PRIVATE, [addon_id()])
    firefox.web.serve("https://x.com/private", feed_html(("in_private", INSULT)))
    handle = marionette.open(type="window", focus=True, private=True)["handle"]
    marionette.switch_to_window(handle)
    marionette.navigate("https://x.com/private")
    eventually(lambda: covers(FirefoxTab(marionette, handle)), 1)
    entries = ask(firefox.open_extension_page("app.html"), "entries")
    assert "in_private" not in [entry["message"]["author"]["handle"] for entry in entries]


def test_firefox_covers_a_tab_that_was_open_before_the_install(firefox):
    firefox.close_tabs()
    addons = Addons(firefox.marionette)
    addons.uninstall(addon_id())
    feed = open_feed(firefox, ("bully", INSULT), ("friend", KIND))
    assert covers(feed) == 0
    addons.install(str(built_extension("firefox")), temp=True)
    eventually(lambda: covers(feed), 1)
