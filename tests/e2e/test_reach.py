"""Where the extension runs beyond its manifest: open tabs, added sites and private windows."""

from contextlib import closing

import pytest
from browsers import built_extension
from marionette_driver import By, Keys
from marionette_driver.addons import Addons
from playwright.sync_api import expect

from support.added_sites import allow, allow_in_firefox
from support.app import INSULT, KIND, ask, covers, feed_html, open_feed, open_popup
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
def firefox():
    """Not the shared one, which a reinstall would upset."""
    with closing(Firefox(prefs={"security.notification_enable_delay": 0})) as firefox:
        yield firefox


def added_sites(tab):
    stored = tab.run("() => (self.browser ?? chrome).storage.local.get()")
    return stored.get("settings", {}).get("addedSites", [])


def test_an_added_site_is_covered_with_and_without_www_until_it_is_removed(chromium):
    forums = [chromium.open(f"https://{host}/", FORUM) for host in ("forum.test", "www.forum.test")]
    assert INSULT in forums[0].spoken()

    allow(chromium, "forum.test", "www.forum.test")
    settings = chromium.open_extension_page("app.html#settings").page
    settings.get_by_label(ADDRESS_BOX).fill("https://Forum.test/threads/1")
    settings.get_by_label(ADDRESS_BOX).press("Enter")
    for forum in forums:
        forum.page.bring_to_front()
        eventually(forum.covers, 1)
        forum.page.reload()
        eventually(forum.covers, 1)

    settings.get_by_role("button", name="Remove forum.test").click()
    for forum in forums:
        forum.page.bring_to_front()
        eventually(forum.covers, 0)


def test_one_tap_on_the_welcome_page_protects_an_offered_site(chromium):
    chat = chromium.open("https://web.telegram.org/k/", FORUM)
    assert INSULT in chat.spoken()
    allow(chromium, "web.telegram.org")
    app = chromium.open_extension_page("app.html#welcome")
    app.page.get_by_role("button", name="Protect Telegram").click()
    expect(app.page.get_by_role("button", name="Telegram is protected")).to_be_visible()
    chat.page.bring_to_front()
    eventually(chat.covers, 1)

    app.page.get_by_role("link", name="Settings").click()
    app.page.get_by_role("switch", name="Telegram").uncheck()
    app.wait(
        "() => chrome.permissions.contains({origins: ['*://web.telegram.org/*']})", None, False
    )
    chat.page.bring_to_front()
    eventually(chat.covers, 0)


def test_the_popup_offers_to_protect_a_frame_from_another_site(chromium):
    chromium.web.serve("https://comments.test/", FORUM)
    frame = '<iframe src="https://comments.test/" width="500" height="200"></iframe>'
    tab = chromium.open("https://x.com/article", feed_html(("friend", KIND)) + frame)
    allow(chromium, "comments.test", "www.comments.test")
    popup = open_popup(chromium, tab)
    offer = popup.get_by_role("button", name="Protect me on comments.test")
    offer.click()
    expect(popup.get_by_role("status")).to_contain_text("1 post covered here")
    expect(offer).to_be_hidden()
    expect(tab.page.frames[1].get_by_text(INSULT)).to_have_attribute("data-feedveil", "covered")


def test_chromium_covers_a_tab_that_was_open_before(chromium):
    manager = chromium.new_tab("chrome://extensions")
    extension_id = chromium.extension_url.split("/")[2]
    manager.run("(id) => chrome.management.setEnabled(id, false)", extension_id)
    feed = open_feed(chromium, ("bully", INSULT), ("friend", KIND))
    assert INSULT in feed.spoken()
    manager.run("(id) => chrome.management.setEnabled(id, true)", extension_id)
    eventually(lambda: covers(feed), 1)


def answer_question(firefox, button):
    """Press "button" (Allow) or "secondaryButton" (Deny) on Firefox's own question."""
    marionette = firefox.marionette
    with marionette.using_context("chrome"):
        eventually(
            lambda: marionette.execute_script("return PopupNotifications.panel.state"), "open"
        )
        marionette.execute_script(f"PopupNotifications.panel.firstElementChild.{button}.click()")


def test_firefox_covers_a_site_only_once_it_is_allowed(firefox):
    forum = firefox.open("https://www.forum.test/", FORUM)
    firefox.web.serve("https://comments.test/", FORUM)
    framing = firefox.open("https://news.test/", '<iframe src="https://comments.test/"></iframe>')
    settings = firefox.open_extension_page("app.html#settings")
    box = f'[aria-label="{ADDRESS_BOX}"]'
    settings.wait("(box) => !!document.querySelector(box)", box)
    says = "(words) => document.body.textContent.includes(words)"

    def type_in(*keys):
        for key in keys:
            firefox.marionette.find_element(By.CSS_SELECTOR, box).send_keys(key)

    type_in("forum.test", Keys.ENTER)
    answer_question(firefox, "secondaryButton")
    settings.wait(says, "Not added")
    assert added_sites(settings) == []

    type_in(Keys.ENTER)
    answer_question(firefox, "button")
    settings.wait("(box) => document.querySelector(box).value", box, equals="")
    type_in("comments.test", Keys.ENTER)
    answer_question(firefox, "button")
    eventually(lambda: added_sites(settings), ["forum.test", "comments.test"])
    eventually(lambda: covers(forum), 1)
    reopened = firefox.open("https://www.forum.test/")
    eventually(lambda: covers(reopened), 1)
    assert covers(framing) == 0
    firefox.marionette.switch_to_frame(0)
    eventually(lambda: covers(framing), 1)


def test_a_site_is_added_only_when_allowed_even_if_the_popup_has_closed(firefox):
    """The browser's question closes the popup, so only the background hears the answer."""
    chat = firefox.open("https://web.telegram.org/k/", FORUM)
    popup = firefox.open_extension_page("popup.html")
    for host in ["web.telegram.org", "steamcommunity.com"]:
        ask(popup, "askForSites", {"hosts": [host]})
    assert "web.telegram.org" not in added_sites(popup)
    popup.close()
    assert covers(chat) == 0
    allow_in_firefox(firefox, "web.telegram.org")
    eventually(lambda: covers(chat), 1)


def test_a_private_window_is_covered_and_not_logged(firefox):
    marionette = firefox.marionette
    with marionette.using_context("chrome"):
        marionette.execute_script(ALLOW_IN_PRIVATE, [firefox.addon_id])
    firefox.web.serve("https://x.com/private", feed_html(("in_private", INSULT)))
    handle = marionette.open(type="window", focus=True, private=True)["handle"]
    marionette.switch_to_window(handle)
    marionette.navigate("https://x.com/private")
    eventually(lambda: covers(FirefoxTab(marionette, handle)), 1)
    private = FirefoxTab(marionette, handle)
    private.press("More")
    private.press("This is fine")
    app = firefox.open_extension_page("app.html")
    has_choices = "async () => 'privateChoices' in await browser.storage.session.get()"
    app.wait(has_choices)
    handles = [entry["message"]["author"]["handle"] for entry in ask(app, "entries")]
    assert "in_private" not in handles
    private.close()
    app.wait(has_choices, equals=False)


def test_firefox_covers_a_tab_that_was_open_before_the_install(firefox):
    firefox.close_tabs()
    addons = Addons(firefox.marionette)
    addons.uninstall(firefox.addon_id)
    feed = open_feed(firefox, ("bully", INSULT), ("friend", KIND))
    assert covers(feed) == 0
    addons.install(str(built_extension("firefox")), temp=True)
    eventually(lambda: covers(feed), 1)
