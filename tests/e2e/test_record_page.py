"""The page "My record", used untidily."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect

from support.app import INSULT, ask, assert_accessible, start_afresh
from support.browser import eventually
from support.exhibits import PICTURE, exhibit, message, words
from support.record_page import RecordPage, add_to_record, fill_record

PIN = "2468"
# Added in another order than they were sent in.
ENTRIES = [
    exhibit("fat pig", name="Bo", at="2026-03-05T12:00:00Z", note="after practice"),
    exhibit("watch your back", "threat", name="Cy", at="2026-03-09T12:00:00Z", chat="Class 9B"),
    exhibit("leave us alone", "exclusion", name="Ash", at="2026-03-01T12:00:00Z"),
    exhibit("freak", name=None),
]
EVERYONE = ["Unknown sender", "Cy", "Bo", "Ash"]


@pytest.fixture
def record(chromium, tmp_path):
    start_afresh(chromium)
    record = RecordPage(chromium, tmp_path)
    record.tab.run("() => chrome.storage.session.remove(['tickedEntries', 'reportPreface'])")
    for entry in add_to_record(record.tab, ENTRIES):
        ask(record.tab, "changeEntry", {"id": entry, "change": {"saved": False}})
    record.page.reload()
    record.lists(*EVERYONE)
    yield record
    assert record.tab.errors == []


def test_ticks_outlast_a_search_and_both_buttons_take_the_same_ones(record):
    record.search("pig")
    record.tick("Bo")
    record.search("9b")
    record.tick("Cy")
    record.says("1 of 4 posts, 2 ticked (1 not in this list)")
    record.press("Make a report")
    assert [row["text"] for row in record.spreadsheet()] == ["fat pig", "watch your back"]
    record.press("Close")

    record.press("Delete")
    record.says("That includes 1 that you ticked under another search")
    record.press("Delete")
    record.press("Clear filters")
    record.lists("Unknown sender", "Ash")
    record.press("Undo")
    record.lists(*EVERYONE)
    assert record.stored("Bo")["note"] == "after practice"


def test_escape_back_a_reload_and_the_lock_keep_the_ticks_and_the_reports_text(record):
    page = record.page

    def draft_is_whole():
        record.press("Make a report")
        expect(page.get_by_role("heading", name="A report of 1 post")).to_be_visible()
        expect(page.get_by_label("What has been")).to_have_value("It began in March")

    page.get_by_role("link", name="Get help").first.click()
    page.get_by_role("link", name="My record").click()
    record.tick("Bo")
    record.press("Make a report")
    page.get_by_label("What has been").press_sequentially("It began in March")
    page.keyboard.press("Escape")
    draft_is_whole()
    page.go_back()
    expect(record.card("Bo")).to_have_count(0)
    page.go_forward()
    draft_is_whole()
    ask(record.tab, "setPin", {"pin": PIN})
    try:
        page.keyboard.press("Escape")
        lock = page.get_by_role("button", name="Lock now")
        assert lock.bounding_box()["y"] < record.cards.first.bounding_box()["y"]
        lock.click()
        page.get_by_label("PIN", exact=True).fill(PIN)
        record.press("Unlock")
        draft_is_whole()
    finally:
        ask(record.tab, "forgetPin")

    # Whoever erases the record must not find what she wrote for the report.
    add_to_record(record.tab, ENTRIES)
    page.reload()
    record.tick("Bo")
    record.press("Make a report")
    expect(page.get_by_label("What has been")).to_have_value("")


def test_a_note_can_be_rewritten_while_searching_for_a_word_in_it(record):
    record.search("practice")
    note = record.details("Bo").get_by_role("textbox", name="Note")
    note.select_text()
    note.press_sequentially("on the bus home")
    eventually(lambda: record.stored("Bo")["note"], "on the bus home")
    record.search("practic")
    record.says("0 of 4 posts")


def test_a_double_click_saves_and_a_note_never_expires(record):
    record.card("Ash").get_by_role("button", name="Save").dblclick()
    record.details("Ash").get_by_label("I have read it").check()
    eventually(lambda: record.stored("Ash")["confirmed"])
    assert record.stored("Ash")["saved"]
    record.card("Ash").get_by_label("Keep it for good").uncheck()
    eventually(lambda: record.stored("Ash")["saved"], False)
    expect(record.details("Bo").get_by_label("Keep it for good")).to_be_disabled()
    assert record.stored("Bo")["saved"]


def test_filters_by_date_urgency_and_kind(record):
    page = record.page
    page.get_by_label("From", exact=True).fill("2026-03-05")
    page.get_by_label("To", exact=True).fill("2026-03-09")
    record.lists("Cy", "Bo")
    page.get_by_label("Urgent", exact=True).check()
    record.lists("Cy")
    record.card("Cy").get_by_role("link", name="Get help").click()
    page.go_back()
    record.says("1 of 4 posts")
    record.press("Clear filters")
    page.get_by_role("search").get_by_role("combobox").select_option(label="Insults")
    record.lists("Unknown sender", "Bo")


def test_a_kind_a_sender_and_a_time_that_she_gives_are_marked_as_her_word(record):
    record.details("Ash").get_by_label("What kind is it?").select_option(label="Threat")
    expect(record.card("Ash")).to_contain_text("Urgent")
    expect(record.card("Ash").get_by_label("Who sent it?")).to_have_count(0)
    record.details("Unknown sender")
    record.page.get_by_label("Who sent it?").press_sequentially("Di from 9B")
    record.page.get_by_label("Day sent").fill("2026-03-07")
    record.press("Set the time")
    record.lists("Cy", "Di from 9B", "Bo", "Ash")
    assert_accessible(record.page)
    eventually(lambda: bool(record.stored("Di from 9B").get("message", {}).get("time")))

    record.page.reload()
    record.page.get_by_label("Choose all").check()
    record.press("Make a report")
    record.page.get_by_label("Your name").fill("Sam")
    record.page.get_by_label("Include my notes").uncheck()
    said = words(record.report())
    assert "All were aimed at Sam. 2 are urgent" in said
    assert "Di from 9B (the user’s word) · 7 Mar 2026 (the user’s word)" in said
    assert "Threat, chosen by a person (the automatic flag said: Shutting someone out)" in said
    assert "after practice" not in said


def test_a_picture_and_neighbours_stay_covered_and_reach_the_report(record):
    neighbours = {"before": [message("can i come", name="Sam", id="before")], "after": []}
    read = {**exhibit("not you", name="Di", origin="picture"), "neighbours": neighbours}
    add_to_record(record.tab, [read], picture=PICTURE)
    record.page.reload()
    record.tick("Di")
    assert "can i come" not in record.page.content()
    record.card("Di").get_by_role("button", name="Show").click()
    expect(record.page.get_by_alt_text("The screenshot")).to_have_js_property("naturalWidth", 1)
    record.press("Make a report")
    report = record.report()
    assert PICTURE in report
    assert "context, not counted can i come 1. Di" in words(report)


def test_an_edit_to_an_entry_that_another_tab_deleted_is_not_shown_as_kept(record):
    ask(record.tab, "deleteEntries", {"ids": [record.stored("Ash")["id"]]})
    record.card("Ash").get_by_role("button", name="Save").click()
    expect(record.page.get_by_role("alert")).to_contain_text("no longer in your record")
    record.lists("Unknown sender", "Cy", "Bo")


def test_messages_of_one_minute_keep_their_order_in_the_report(record):
    texts = [f"line {number}" for number in range(30)]
    add_to_record(record.tab, [exhibit(text, at="2026-03-07T12:00:00Z") for text in texts])
    record.page.reload()
    record.search("kai")
    record.page.get_by_label("Choose all").check()
    record.press("Make a report")
    assert [row["text"] for row in record.spreadsheet()] == texts


def test_a_record_that_is_read_in_several_parts_opens_whole(record):
    long, short = (exhibit(text, at="2026-03-07T12:00:00Z") for text in ("x" * 99_000, "x"))
    fill_record(record.tab, [*[long] * 90, short])
    try:
        record.page.reload()
        record.says("95 posts")
    finally:
        ask(record.tab, "forgetPin")


def test_a_chats_own_names_and_dates_reach_the_report(chromium, tmp_path):
    start_afresh(chromium)
    account, chat = "412345678901234567", uuid4().int % 10**15
    address = f"https://discord.com/channels/@me/{chat}"
    # Night Owl adds a picture, which is when Discord begins to show their id.
    posts = [(14, "Night Owl", "plain.png"), (22, "Night Owl", f"avatars/{account}/a.webp")]
    posts += [(26, "Crane", "avatars/2/a.webp"), (30, "Wren", "avatars/3/a.webp")]
    rows = "".join(
        f"""<li id="chat-messages-{chat}-{day}"><img class="avatar" src="/{picture}" alt="">
        <span id="message-username-{day}"><span class="username">{name}</span></span>
        <time id="message-timestamp-{day}" datetime="2025-12-{day}T12:00:00Z"></time>
        <div id="message-content-{day}">{INSULT}</div></li>"""
        for day, name, picture in posts
    )
    chromium.open(address, f'<ol data-list-id="chat-messages" aria-label="Messages in 9B">{rows}')
    record = RecordPage(chromium, tmp_path)
    eventually(lambda: len(ask(record.tab, "entries")), 4)
    record.page.reload()
    record.lists("Wren", "Crane", "Night Owl", "Night Owl")
    record.page.get_by_label("Choose all").check()
    record.press("Make a report")
    said = words(record.report())
    assert "3 named senders, on 4 separate days from 14 Dec 2025 to 30 Dec 2025" in said
    assert f"9B on Discord {address}" in said
    assert "pile-on" not in said and account not in said
