"""The static page at a phone's size: from an export or screenshots to the report."""

import io
import subprocess
import zipfile

import pytest
from playwright.sync_api import expect

from support.app import INSULT, KIND, THREAT, assert_accessible
from support.browser import eventually
from support.chat_screens import ME, Screen, draw
from support.exports import SAMPLES, files_in, zipped
from support.phone_page import (
    CHAT,
    PHONE,
    PhonePage,
    file,
    plain_chromium,
    static_site,
    whatsapp_zip,
)
from support.server import Server

SAMPLE_INSULT = "you are a stupid ugly loser"


@pytest.fixture(scope="module")
def plain():
    browser = plain_chromium()
    yield browser
    browser.close()


@pytest.fixture(scope="module")
def site():
    with static_site() as server:
        yield server


@pytest.fixture(scope="module")
def context(plain):
    context = plain.new_context(**PHONE, service_workers="block")
    context.add_init_script("window.print = () => { window.isPrinted = true }")
    return context


@pytest.fixture
def phone(context, site):
    phone = PhonePage(context.new_page())
    phone.page.goto(site.url)
    yield phone
    assert phone.errors == []
    phone.page.close()


def counted(phone, *columns):
    rows = [row for row in phone.spreadsheet() if row["number"]]
    return [tuple(row[column] for column in columns) for row in rows]


def test_a_whatsapp_zip_is_printed_in_four_taps(phone):
    phone.choose(whatsapp_zip())
    phone.tick("Wren")
    phone.check()
    phone.press("Make the report")
    with phone.page.expect_popup() as opened:
        phone.press("Print it")
    assert phone.taps == 4
    report = opened.value
    eventually(lambda: report.evaluate("window.isPrinted"))
    assert report.evaluate("document.styleSheets.length") == 1
    printed = subprocess.check_output(["pdftotext", "-", "-"], input=report.pdf()).decode()
    assert printed.split().count("pathetic") == 2 and "concert" not in printed
    assert counted(phone, "sender", "posted_at", "text") == [
        ("Crane", "2026-03-14T10:02:00+00:00", INSULT),
        ("Crane", "2026-03-14T10:02:00+00:00", INSULT),
        ("Heron", "2026-06-20T18:30:00+01:00", THREAT),
    ]


@pytest.mark.parametrize(
    "sample",
    ["instagram", "messenger", "snapchat", "user_data_tiktok.json", "discord.json", "sms.xml",
     "telegram-chat.json"],
)  # fmt: skip
def test_each_other_app_reaches_the_report(phone, sample):
    path = SAMPLES / sample
    phone.choose(file("a.zip", zipped(files_in(path))) if path.is_dir() else path)
    phone.says("Which name is you?")
    if not phone.page.get_by_role("group").first.locator(":checked").count():
        phone.tick("Wren")
    phone.check()
    phone.press("Make the report")
    assert phone.taps < 6
    assert ("cra", SAMPLE_INSULT) in [
        (sender.lower()[:3], text) for sender, text in counted(phone, "sender", "text")
    ]


def test_the_review_is_covered_and_keeps_her_choices_through_second_thoughts(phone):
    assert_accessible(phone.page)
    phone.choose(whatsapp_zip())
    phone.tick("Wren")
    assert_accessible(phone.page)
    phone.check()
    expect(phone.cards.locator("b")).to_have_text(["Heron", "Crane", "Crane"])
    assert "stab" not in phone.page.content() and "pathetic" not in phone.page.content()
    phone.says("Crane: 2 messages")

    phone.cards.nth(2).get_by_role("checkbox").uncheck()
    phone.says("Crane: 1 message")
    phone.cards.first.get_by_role("button", name="Show").click()
    phone.says(THREAT)
    reply = phone.page.locator(".bubble", has_text="please stop")
    reply.get_by_role("combobox").select_option("Include as background")
    phone.page.get_by_text("Add what was missed", exact=True).click()
    phone.page.get_by_role("searchbox").fill("CONCERT")
    phone.page.locator(".missed").get_by_role("checkbox").check()
    assert phone.fits()
    assert_accessible(phone.page)

    phone.page.get_by_role("link", name="Get help").last.click()
    phone.page.get_by_role("link", name="Back to your chats").click()
    phone.press("Change names or dates")
    phone.page.get_by_label("time zone").select_option("America/New_York")
    phone.check()
    phone.press("Add more")
    phone.choose(file("WhatsApp Chat - Year 9.zip", zipped({"_chat.txt": CHAT})))
    phone.tick("Wren")
    phone.check()
    phone.press("Make the report")
    assert [(row["text"], bool(row["number"])) for row in phone.spreadsheet()] == [
        (KIND, True),
        (INSULT, True),
        ("please stop", False),
        (THREAT, True),
    ]
    assert counted(phone, "posted_at")[1] == ("2026-03-14T14:02:00+00:00",)


def test_it_asks_about_a_date_that_can_be_read_two_ways(phone):
    phone.choose(file("chat.txt", f"03/04/2026, 10:02 - Crane: {INSULT}\n" * 2))
    phone.tick("None of these")
    expect(phone.page.get_by_role("button", name="Check the messages")).to_be_disabled()
    phone.tick("Month first")
    phone.check()
    phone.press("Make the report")
    assert counted(phone, "posted_at") == [("2026-03-04T10:02:00+00:00",)] * 2


def test_bad_archives_are_refused_with_their_cause_and_the_page_carries_on(phone):
    whole = zipped({"_chat.txt": CHAT})
    locked = bytearray(whole)
    for header, flags in [(b"PK\x03\x04", 6), (b"PK\x01\x02", 8)]:
        locked[whole.index(header) + flags] |= 1
    nested = whole
    for _ in range(30):
        nested = zipped({"again.zip": nested})
    bomb = io.BytesIO()
    archive = zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED)
    with archive, archive.open("_chat.txt", "w") as inside:
        inside.writelines([b" " * 2**20] * 120)
    for content, cause in [
        (whole[:-30], "damaged"),
        (bytes(locked), "password"),
        (nested, "packed inside each other"),
        (bomb.getvalue(), "far more than any real export"),
        (b"milk\neggs\n", "not a chat export"),
    ]:
        phone.choose(file("chat.zip", content))
        expect(phone.page.get_by_role("alert")).to_contain_text(cause)
    phone.choose(whatsapp_zip())
    phone.says("Which name is you?")


def test_cancel_stops_the_check_and_loses_no_answer(phone):
    lines = "".join(f"14/03/2026, 10:02 - Crane: hello number {n}\n" for n in range(5000))
    phone.choose(file("chat.txt", lines))
    phone.tick("None of these")
    held = []
    phone.page.route("**/model/manifest.json", lambda route: held.append(route))
    phone.press("Check the messages")
    expect(phone.page.get_by_role("progressbar")).to_be_visible()
    phone.press("Cancel")
    held[0].continue_()
    expect(phone.page.get_by_label("None of these")).to_be_checked()


def test_screenshots_are_read_corrected_and_printed(phone, plain):
    chat = [("Crane", KIND), (ME, "thanks a lot"), ("Crane", f"{THREAT} 😡"), (ME, "please stop")]
    screens = [
        Screen("WhatsApp", True, "medium", chat),
        Screen("Instagram", False, "large", [(ME, "what did i do"), ("Crane", INSULT)]),
        Screen("Snapchat", False, "small", [("Crane", "see you at school"), (ME, "go away")]),
    ]
    pictures = [draw(plain, screen) for screen in screens]
    phone.choose_screenshots(*pictures, pictures[0], b"not a picture")
    phone.says("4.jpg could not be opened")
    phone.says("Never add a nude or sexual picture of anyone under 18")
    assert [[(mine, text.lower()) for mine, text in draft] for draft in phone.drafts()] == [
        [(sender == ME, text.removesuffix(" 😡")) for sender, text in screen.messages]
        for screen in screens
    ]
    assert phone.fits()
    assert_accessible(phone.page)

    drafts = phone.page.locator(".draft")
    drafts.first.get_by_label("On what day?").fill("2026-03-14")
    drafts.nth(1).get_by_label("Who sent them?").fill("Heron")
    drafts.nth(1).get_by_label("The words").nth(1).fill(f"{INSULT}!")
    phone.check()
    phone.press("Make the report")
    assert counted(phone, "sender", "posted_at", "origin") == [
        ("Crane", "2026-03-14T16:12:00+00:00", "picture"),
        ("Heron", "", "picture"),
    ]
    report = phone.report()
    assert report.count("data:image/jpeg") == 2 and f"{INSULT}!" in report

    phone.press("Back to the review")
    phone.press("Change names or dates")
    phone.tick("Keep only the text")
    phone.check()
    phone.press("Make the report")
    assert "data:image" not in phone.report()


def test_it_works_offline_stores_nothing_of_hers_and_runs_nothing_of_theirs(plain):
    context = plain.new_context(**PHONE)
    phone = PhonePage(context.new_page())
    with static_site() as site:
        phone.page.goto(site.url)
        phone.says("now works without the internet")
        assert all(line.startswith("GET /phone_page/") for line in site.requests)
    requests = []
    context.on("request", lambda request: requests.append(request))
    phone.page.reload()

    markup = (
        f'<img src="{site.url}leak" onerror="document.title=1"><script>document.title=1</script>'
    )
    phone.page.get_by_role("textbox").fill(f"{INSULT} {markup}")
    phone.press("Check it")
    phone.says("1 message flagged")
    phone.press("Show")
    phone.says(markup)
    phone.press("Add more")
    phone.choose_screenshots(draw(plain, Screen("Messages", False, "small", [("Crane", THREAT)])))
    phone.check()
    phone.says("2 messages flagged")

    assert (phone.page.title(), phone.errors) == ("Feedveil", [])
    assert {(request.method, request.url.startswith(site.url)) for request in requests} == {
        ("GET", True)
    }
    assert not [request.url for request in requests if "leak" in request.url or "?" in request.url]
    stored = "async () => [localStorage.length, sessionStorage.length, await indexedDB.databases()]"
    assert (phone.page.evaluate(stored), context.cookies()) == ([0, 0, []], [])
    context.close()


def test_a_parent_adds_only_the_chosen_messages_to_the_log(plain, tmp_path):
    with Server(tmp_path) as server:
        parent = server.set_up()
        child = parent.add_child("Wren")
        context = plain.new_context(**PHONE, service_workers="block")
        cookies = parent.http.cookies.items()
        context.add_cookies([{"name": n, "value": v, "url": server.url} for n, v in cookies])
        sent = []
        context.on("request", lambda request: sent.append(request.post_data or ""))
        phone = PhonePage(context.new_page())
        phone.page.goto(f"{server.url}{child}/log")
        phone.page.get_by_role("link", name="Add a chat or screenshots").click()
        phone.page.get_by_role("link", name="Open the page").click()
        phone.says("do this with your child")
        phone.choose(whatsapp_zip())
        phone.tick("Wren")
        phone.check()
        phone.tick("before and after")
        for outcome in ["Added 3 messages to Wren's log.", "It already had 3 messages."]:
            phone.press("Make the report")
            phone.press("Add 3 messages to the log")
            phone.says(outcome)
            phone.press("Back to the review")
        assert len(parent.items(child)) == 3 and phone.errors == []
        assert THREAT in "".join(sent) and "please stop" not in "".join(sent)
        context.close()
