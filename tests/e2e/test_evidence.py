"""Each message counts once, and each repeat counts, whatever is reloaded, deleted or erased."""

import pytest

from support.app import INSULT, ask, start_afresh
from support.browser import eventually
from support.record_page import RecordPage

URGING = "kill yourself"
WHATSAPP = "https://web.whatsapp.com/"


@pytest.fixture
def app(browser):
    app = browser.open_extension_page("app.html#help")
    ask(app, "forgetPin")
    yield app
    start_afresh(browser)


in_chromium = pytest.mark.parametrize("browser", ["chromium"], indirect=True)


def document(body):
    return f'<!doctype html><html lang="en"><meta charset="utf-8">{body}'


def open_x_chat(browser, chat, texts):
    """The older layout, which gives a message no id, no sender and no time."""
    rows = "".join(
        f'<div data-testid="messageEntry"><p data-testid="tweetText">{text}</p></div>'
        for text in texts
    )
    return browser.open(f"https://x.com/messages/{chat}", document(f"<main>{rows}</main>"))


def whatsapp(chat=None, messages=(), inbox=()):
    """`messages` are (id, time and date, text), and `inbox` is (chat, last text)."""
    previews = "".join(
        f'<div role="row"><span title="{name}">{name}</span>'
        f'<p data-testid="last-msg-status">{text}</p></div>'
        for name, text in inbox
    )
    rows = "".join(
        f'<div role="row"><div data-id="{number}"><div data-pre-plain-text="[{time}] {chat}: ">'
        f'<p data-testid="selectable-text">{text}</p></div></div></div>'
        for number, time, text in messages
    )
    title = f'<header><span dir="auto">{chat}</span></header>'
    main = f'<div id="main">{title}{rows}</div>' if chat else ""
    return document(f'<div id="pane-side">{previews}</div>{main}')


def wait_covered(tab, count):
    tab.wait("() => document.querySelectorAll('[data-feedveil=covered]').length", equals=count)


def names(app):
    return sorted(entry["message"]["author"]["name"] for entry in ask(app, "entries"))


def delete_all(app):
    ask(app, "deleteEntries", {"ids": [entry["id"] for entry in ask(app, "entries")]})


@in_chromium
def test_forty_attacks_in_five_chats_are_forty_in_the_report(browser, app, tmp_path):
    texts = [text for number in range(4) for text in (URGING, f"{INSULT} {number}")]
    for chat in [1, 2, 3, 4, 5, 1]:
        tab = open_x_chat(browser, chat, texts)
        wait_covered(tab, 8)
    browser.stop_worker()
    tab.page.reload()
    wait_covered(tab, 8)

    record = RecordPage(browser, tmp_path)
    record.page.get_by_label("Choose all").check()
    record.press("Make a report")
    rows = record.spreadsheet()
    assert (len(rows), [row["text"] for row in rows].count(URGING)) == (40, 20)
    assert "40 messages" in record.report()


@in_chromium
def test_a_threat_called_fine_in_one_chat_stays_covered_in_another(browser, app):
    threat = "I'm going to kill you"
    friend = open_x_chat(browser, 1, [threat])
    for name in ["More", "This is fine", "Yes, I am sure"]:
        friend.press(name)
    wait_covered(friend, 0)
    wait_covered(open_x_chat(browser, 2, [threat]), 1)
    [entry] = ask(app, "entries")
    assert entry["message"]["conversation"]["id"] == "2"


def test_a_deletion_holds_for_its_own_message_and_no_other(browser, app):
    inbox = [("Crane", URGING)]
    wait_covered(browser.open(WHATSAPP, whatsapp(inbox=inbox)), 1)
    eventually(lambda: names(app), ["Crane"])
    delete_all(app)

    for chat, recorded in [("Crane", []), ("Owl", ["Owl"]), ("Crane", ["Owl"])]:
        messages = [(chat, "10:15, 14/12/2026", URGING)]
        wait_covered(browser.open(WHATSAPP, whatsapp(chat, messages, inbox)), 2)
        assert names(app) == recorded


@in_chromium
def test_after_a_forgotten_pin_the_record_says_so_and_fills_again(browser, app, tmp_path):
    chat = open_x_chat(browser, 1, [URGING])
    wait_covered(chat, 1)
    ask(app, "setPin", {"pin": "2468"})
    ask(app, "lock")
    chat.close()
    record = RecordPage(browser, tmp_path)
    record.press("I forgot my PIN")
    record.press("Erase and remove the PIN")
    record.says("Your record was erased on")
    assert ask(app, "entries") == []
    wait_covered(open_x_chat(browser, 1, [URGING]), 1)
    assert len(ask(app, "entries")) == 1


@in_chromium
def test_old_messages_are_reported_on_the_sites_own_dates(browser, app, tmp_path):
    days = range(14, 31, 2)
    messages = [(day, f"10:15, {day}/12/2026", f"{INSULT} {day}") for day in days]
    wait_covered(browser.open(WHATSAPP, whatsapp("Crane", messages)), len(days))
    record = RecordPage(browser, tmp_path)
    record.page.get_by_label("Choose all").check()
    record.press("Make a report")
    posted = [row["posted_at"][:16] for row in record.spreadsheet()]
    assert posted == [f"2026-12-{day}T10:15" for day in days]
    assert "9 separate days" in record.report()
