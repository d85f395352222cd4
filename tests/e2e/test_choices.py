"""What the user chooses is about one message or one person, and never costs them evidence."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect

from support.app import INSULT, KIND, THREAT, ask, covers, open_feed, open_popup, start_afresh
from support.browser import eventually

PIN = "2468"
ATTACKS = [f"{INSULT}{ending}" for ending in ["", "!", " lol", " lmao", " 😂", " honestly"]]


@pytest.fixture
def app(browser):
    start_afresh(browser)
    app = browser.open_extension_page("app.html#record")
    yield app
    ask(app, "unlock", {"pin": PIN})
    ask(app, "removePin")
    start_afresh(browser)


in_chromium = pytest.mark.parametrize("browser", ["chromium"], indirect=True)


def senders(app):
    return sorted(entry["message"]["author"]["handle"] for entry in ask(app, "entries"))


def call_fine(feed):
    feed.press("More")
    feed.press("This is fine")


def add_to_list(settings, label, text):
    settings.get_by_label(label).fill(text)
    settings.get_by_label(label).press("Enter")
    expect(settings.get_by_label(label)).to_have_value("")


@in_chromium
def test_a_threat_cannot_be_switched_off_or_trusted_away(browser, app):
    off = ["insult", "exclusion", "identity", "sexual", "threat"]
    ask(app, "changeSettings", {"categoriesOff": off})
    ask(app, "changeSettings", {"trustedPeople": [{"name": "pal", "site": None}]})
    threat = "I am going to kill you after school tomorrow."
    feed = open_feed(browser, ("pal", threat), ("other", INSULT))
    eventually(lambda: INSULT in feed.spoken())
    eventually(lambda: "Get help" in feed.buttons())
    [entry] = ask(app, "entries")
    assert entry["assessment"]["category"] == "threat"

    settings = browser.open_extension_page("app.html#settings").page
    expect(settings.get_by_text("is not kept in your record either")).to_be_visible()


@in_chromium
def test_a_threat_that_would_stall_the_tokenizer_is_recorded_as_urgent(browser, app):
    open_feed(browser, ("bully", f"@me {THREAT} a" + "\u0301" * 1001))
    eventually(lambda: [entry["assessment"]["urgent"] for entry in ask(app, "entries")], [True])


@in_chromium
def test_an_attack_split_over_a_senders_messages_is_covered(browser, app):
    parts = ["nobody", "wants you", "here"]
    rows = [(str(10**17), "Crane", part) for part in parts]
    channel = f"https://discord.com/channels/@me/{uuid4().int % 10**15}"
    browser.open(channel, discord(rows))
    eventually(lambda: parts[1] in [entry["message"]["text"] for entry in ask(app, "entries")])


@in_chromium
def test_calling_a_friends_banter_fine_changes_nothing_for_anyone_else(browser, app):
    feed = open_feed(browser, *[("pal", text) for text in ATTACKS])
    eventually(lambda: covers(feed), len(ATTACKS))
    call_fine(feed)
    eventually(lambda: covers(feed), len(ATTACKS) - 1)
    call_fine(feed)
    eventually(lambda: covers(feed), 0)

    browser.stop_worker()
    strangers = [(f"stranger{number}", text) for number, text in enumerate(ATTACKS)]
    feed = open_feed(browser, ("pal", INSULT), ("pal", THREAT), *strangers)
    eventually(lambda: covers(feed), len(strangers) + 1)
    assert {handle for handle, _ in strangers} < set(senders(app))

    settings = browser.open_extension_page("app.html#settings").page
    expect(settings.get_by_text("(their banter is left alone)")).to_have_count(2)
    settings.get_by_role("button", name="Undo").first.click()
    feed.page.bring_to_front()
    eventually(lambda: covers(feed), len(strangers) + 2)


def test_closing_the_tab_locks_and_a_locked_record_loses_nothing(browser, app):
    unlocked = browser.open_extension_page("app.html#settings")
    ask(unlocked, "setPin", {"pin": PIN})
    app.wait("() => document.body.innerText.includes('Lock now')")
    unlocked.close()
    app.wait("() => document.body.innerText.includes('Enter your PIN')")

    feed = open_feed(browser, ("bully", INSULT))
    call_fine(feed)
    feed.wait("() => !document.querySelector('[data-feedveil=covered]')")
    ask(app, "unlock", {"pin": PIN})
    assert senders(app) == ["bully"]


@in_chromium
def test_the_popup_cannot_weaken_protection_while_locked(browser, app):
    ask(app, "setPin", {"pin": PIN})
    ask(app, "lock")
    feed = open_feed(browser, ("friend", KIND))
    popup = open_popup(browser, feed)
    expect(popup.get_by_text("Your PIN locks the settings")).to_be_visible()
    expect(popup.get_by_role("radio")).to_have_count(0)
    expect(popup.get_by_role("button", name="Pause")).to_be_disabled()
    with pytest.raises(AssertionError, match="Locked"):
        ask(app, "changeSettings", {"strictness": "relaxed"})
    popup.get_by_role("button", name="Hide all comments").click()
    eventually(lambda: covers(feed), 1)


@in_chromium
def test_a_discord_sender_is_shown_by_name_and_matched_by_id(browser, app):
    crane, owl, namesake = (str(10**17 + number) for number in range(3))
    channel = f"https://discord.com/channels/1/{uuid4().int % 10**15}"
    settings = browser.open_extension_page("app.html#settings").page
    add_to_list(settings, "Username to hide", "crane, Heron")
    add_to_list(settings, "Username to trust", "Owl")
    expect(settings.get_by_role("button", name="Remove Heron")).to_be_visible()

    rows = [(crane, "Crane", KIND), (owl, "Owl", INSULT)]
    chat = browser.open(channel, discord(rows))
    eventually(lambda: (covers(chat), INSULT in chat.spoken()), (1, True))
    rows += [(crane, "Stork", KIND), (namesake, "Owl", INSULT)]
    chat = browser.open(channel, discord(rows))
    eventually(lambda: covers(chat), 3)
    assert [entry["message"]["author"]["id"] for entry in ask(app, "entries")] == [namesake]

    record = browser.open_extension_page("app.html#record").page
    expect(record.get_by_role("listitem").locator("b")).to_have_text(["Owl"])


def discord(rows):
    def row(number, account, name, text):
        picture = f"avatars/{account}/a.webp" if account else "embed/avatars/1.png"
        return f"""<li id="chat-messages-1-{number}">
          <img class="avatar" alt="" src="https://cdn.discordapp.com/{picture}">
          <h3 id="message-username-{number}"><span class="username">{name}</span></h3>
          <div id="message-content-{number}">{text}</div></li>"""

    items = "".join(row(number, *parts) for number, parts in enumerate(rows, 1))
    return f'<!doctype html><html lang="en"><meta charset="utf-8"><ol>{items}</ol>'
