"""Driving the extension's own pages, with a small feed in X's markup to act on."""

from datetime import UTC, datetime
from html import escape
from uuid import uuid4

from browsers import EXTENSION_SOURCE
from playwright.sync_api import expect

# As patient as the rest of the harness, for a busy machine.
expect.set_options(timeout=15_000)

TOOLS = EXTENSION_SOURCE / "node_modules"

INSULT = "you are such a pathetic worthless loser"
THREAT = "i am going to find you and stab you"
KIND = "good luck with the concert tomorrow"

DEFAULT_SETTINGS = {
    "enabled": True,
    "pausedUntil": 0,
    "hideAllUntil": 0,
    "strictness": "balanced",
    "isStrictnessChosen": False,
    "categoriesOff": [],
    "sitesOff": [],
    "addedSites": [],
    "mutedWords": [],
    "mutedPeople": [],
    "trustedPeople": [],
    "ownNames": [],
}


def ask(tab, name, request=None):
    """Ask the background from one of the extension's pages."""
    reply = tab.run(
        "(message) => chrome.runtime.sendMessage(message)", {"name": name, "request": request}
    )
    assert "error" not in reply, reply["error"]
    return reply.get("value")


def start_afresh(browser):
    """Undo what other tests left in a shared browser."""
    tab = browser.open_extension_page("app.html")
    ask(tab, "changeSettings", DEFAULT_SETTINGS)
    ask(tab, "forgetCorrections")
    ask(tab, "deleteEntries", {"ids": [entry["id"] for entry in ask(tab, "entries")]})
    tab.close()


def open_feed(browser, *posts):
    return browser.open("https://x.com/home", feed_html(*posts))


def feed_html(*posts):
    """X, signed in as @me, with posts given as (handle, text) or (handle, text, time)."""
    articles = "".join(_article(*post) for post in posts)
    profile = '<a data-testid="AppTabBar_Profile_Link" href="/me">Profile</a>'
    return f'<!doctype html><html lang="en"><nav>{profile}</nav><main>{articles}</main>'


def _article(handle, text, time=datetime(2027, 1, 1, 15, 30, tzinfo=UTC)):
    # A new link each time, because the record remembers a deleted post and leaves it out.
    link = f"/{handle}/status/{uuid4().int % 10**15}"
    stamp = f"{time:%Y-%m-%dT%H:%M:%S}.000Z"
    return f"""
      <div data-testid="cellInnerDiv"><article data-testid="tweet">
        <div data-testid="User-Name">
          <a href="/{handle}"><span>{handle.title()}</span></a>
          <a href="/{handle}"><span>@{handle}</span></a>
          <a href="{link}"><time datetime="{stamp}">{time.day} {time:%b}</time></a>
        </div>
        <div data-testid="tweetText" lang="en">{escape(text)}</div>
      </article></div>"""


def covers(feed):
    """How many posts are covered."""
    return feed.buttons().count("Show")


def open_popup(chromium, over):
    """The popup's page, in a tab behind the one that it is about."""
    popup = chromium.open_extension_page("popup.html")
    over.page.bring_to_front()
    return popup.page


def assert_accessible(page):
    page.evaluate((TOOLS / "axe-core" / "axe.min.js").read_text(encoding="utf-8"))
    for scheme in ["light", "dark"]:
        page.emulate_media(color_scheme=scheme)
        violations = page.evaluate("async () => (await axe.run()).violations")
        assert [(fault["id"], fault["nodes"][0]["html"]) for fault in violations] == [], scheme
