"""From a post in a feed to a report in someone's hands."""

import csv
from contextlib import closing

from playwright.sync_api import expect

from support.app import INSULT, KIND, THREAT, ask, covers, open_feed, start_afresh
from support.browser import eventually
from support.chromium import Chromium

NASTY = f"=1+1 <img src=x> 🐷 {INSULT}"


def test_a_flagged_post_is_logged_once_with_its_facts(browser):
    start_afresh(browser)
    feed = open_feed(browser, ("bully", f"@me {INSULT}"), ("friend", KIND))
    eventually(lambda: covers(feed), 1)
    again = browser.open("https://x.com/home")
    eventually(lambda: covers(again), 1)

    app = browser.open_extension_page("app.html#record")
    [entry] = ask(app, "entries")
    message = entry["message"]
    assert message["id"].startswith("https://x.com/bully/status/")
    assert (message["text"], message["site"], message["aimed"]) == (f"@me {INSULT}", "X", True)
    assert message["author"] == {"id": None, "handle": "bully", "name": "Bully", "stated": False}
    assert [entry["assessment"]] == ask(app, "assess", {"texts": [message["text"]]})
    assert not entry["confirmed"]
    app.wait("() => document.body.innerText.includes('Aimed at you')")
    assert INSULT not in app.run("() => document.documentElement.outerHTML")


def test_a_new_user_gets_from_install_to_a_report_and_keeps_it_behind_a_pin(tmp_path):
    options = {"profile": str(tmp_path / "profile"), "timezone_id": "America/Chicago"}
    with closing(Chromium(**options)) as chromium:

        def first_run_is_open():
            chromium.context.cookies()  # Any call lets Playwright hear of new tabs.
            return any(page.url.endswith("#welcome") for page in chromium.context.pages)

        eventually(first_run_is_open)
        feed = open_feed(chromium, ("bully", NASTY), ("bully", THREAT), ("other", INSULT))
        eventually(lambda: covers(feed), 3)
        feed.close()

        page = chromium.open_extension_page("app.html#record").page
        page.get_by_role("searchbox").fill("@bully")
        expect(page.get_by_role("listitem")).to_have_count(2)
        page.get_by_text("Add a note or details").first.click()
        page.get_by_role("textbox", name="Note").fill("Sent after practice")
        page.get_by_label("Choose all").check()
        page.get_by_role("button", name="Make a report").click()
        report = download(page, "Download the report", tmp_path)
        sheet = download(page, "Download a spreadsheet", tmp_path)
        page.keyboard.press("Escape")

        shown = chromium.new_tab(report.as_uri()).page
        assert sorted(shown.locator("blockquote").all_inner_texts()) == [NASTY, THREAT]
        for words in ["America/Chicago", "1 Jan 2027, 09:30 GMT-06:00", "Sent after practice"]:
            expect(shown.locator("body")).to_contain_text(words)
        assert shown.pdf().startswith(b"%PDF")
        with sheet.open(encoding="utf-8-sig", newline="") as file:
            assert sorted(row["text"] for row in csv.DictReader(file)) == [f"'{NASTY}", THREAT]

        page.get_by_role("link", name="Settings").click()
        page.get_by_label("New PIN").fill("2468")
        page.get_by_label("The same PIN again").fill("2468")
        page.get_by_role("button", name="Set PIN").click()
        expect(page.get_by_text("Your PIN is set")).to_be_visible()

    with closing(Chromium(**options)) as chromium:
        page = chromium.open_extension_page("app.html#record").page
        enter_pin(page, "1357")
        expect(page.get_by_role("alert")).to_have_text("That is not the PIN.")
        enter_pin(page, "2468")
        expect(page.get_by_role("listitem")).to_have_count(3)

        page.get_by_role("button", name="Lock now").click()
        page.get_by_role("button", name="I forgot my PIN").click()
        page.get_by_role("button", name="Erase and remove the PIN").click()
        expect(page.get_by_text("Nothing here yet")).to_be_visible()


def download(page, button, folder):
    with page.expect_download() as started:
        page.get_by_role("button", name=button).click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def enter_pin(page, pin):
    page.get_by_label("PIN", exact=True).fill(pin)
    page.keyboard.press("Enter")
