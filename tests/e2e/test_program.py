"""The program that `make app` builds, used by its screens alone."""

import socket
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from support.app import THREAT, start_afresh
from support.desktop import PROGRAM, Desktop, missing_tools
from support.family import FamilyPage, open_feed
from support.mail import mail_server
from support.parent import PASSWORD
from support.server import wait_for

NEW_PASSWORD = "five loud purple seas"


@pytest.fixture
def desktop(tmp_path):
    if missing := missing_tools():
        pytest.skip(f"Needs Linux, with {', '.join(missing)}.")
    assert PROGRAM.exists(), "Run `make app` first."
    with Desktop(tmp_path) as desktop:
        yield desktop.start()


@pytest.fixture
def family(chromium):
    start_afresh(chromium)
    yield FamilyPage(chromium)
    FamilyPage(chromium).leave_everything()


class Dashboard:
    def __init__(self, chromium, address):
        self.page = chromium.open(address).page
        self.page.set_default_timeout(90_000)  # Some clicks load the model or restore a backup.

    def press(self, *names):
        self.page.bring_to_front()
        for name in names:
            controls = self.page.locator("a, button, summary").filter(visible=True)
            controls.filter(has_text=name).first.click()

    def fill(self, **labels):
        for label, value in labels.items():
            self.page.get_by_label(label.replace("_", " ")).filter(visible=True).fill(value)

    def says(self, words):
        expect(self.page.locator("main")).to_contain_text(words, timeout=60_000)

    def sign_in(self, password):
        self.fill(user_name="mum", password=password)
        self.press("Sign in")


def test_a_parents_first_day_and_a_bad_one(desktop, chromium, family, tmp_path):
    program = desktop.launch()
    first_address = desktop.opened_address()
    mum = Dashboard(chromium, first_address)
    mum.fill(call_you="Mum", user_name="mum", password=PASSWORD)
    mum.press("Create my account", "Start when I log in")
    mum.fill(first_name="Sam")
    mum.press("Continue", "On this computer")
    family.pair(mum.page.locator("#link").inner_text(), "flagged")
    mum.press("They have accepted")

    open_feed(chromium, ("kai", f"@me {THREAT}"))
    urgent = ("Feedveil: urgent", "Something urgent is waiting for you. Please look now.")
    assert wait_for(desktop.notifications) == [(*urgent, "CRITICAL")]
    desktop.click_notification()
    mum.page.goto(desktop.opened_address())
    mum.press("Confirm", "Report")
    with mum.page.context.expect_page() as report:
        mum.press("Open the report")
    report.value.wait_for_load_state()
    printed = subprocess.check_output(["pdftotext", "-", "-"], input=report.value.pdf()).decode()
    assert THREAT in " ".join(printed.split())

    mum.press("Settings", "Updates for browsers", "Offer the model that came with")
    mum.fill(your_password=PASSWORD)
    mum.press("Offer it")
    mum.says("On offer now")
    for file in ("index.html", "model/manifest.json"):
        assert mum.page.goto(f"http://127.0.0.1:{desktop.port}/phone/{file}").ok
    mum.page.goto(f"http://127.0.0.1:{desktop.port}")
    with mail_server() as mail:
        mum.press("Settings", "Notifications", "Another service")
        mum.fill(s_address=mail.url)
        mum.page.keyboard.press("Enter")
        mum.says("Notifications are on")
        mum.press("Turn off")
    mum.press("Settings", "Backups", "Save a backup")
    mum.fill(your_password=PASSWORD)
    with mum.page.expect_download() as download:
        mum.press("Download it")
    download.value.save_as(saved := tmp_path / "saved.backup")

    mum.press("Sign out", "Forgotten your password")
    mum.says("double-click the Feedveil program")
    mum.page.goto(first_address)
    mum.press("Forgotten your password")
    mum.says("double-click the Feedveil program")
    assert desktop.launch().wait(60) == 0
    mum.page.goto(desktop.opened_address())
    mum.press("Forgotten your password")
    mum.fill(new_password=NEW_PASSWORD)
    mum.press("Change it and sign in", "Settings", "Backups", "Choose its file")
    mum.page.get_by_label("The .backup file").set_input_files(saved)
    mum.fill(your_password=NEW_PASSWORD)
    mum.press("Put it back")
    mum.sign_in(PASSWORD)
    mum.press("Settings", "Starting and stopping", "Quit Feedveil")
    mum.page.get_by_role("button", name="Quit").click()
    assert program.wait(60) == 0

    (desktop.data_dir / "feedveil.sqlite3").write_text("a failing disk " * 99)
    program = desktop.log_in()
    mum.page.goto(desktop.opened_address())
    mum.says("database was damaged")
    assert desktop.notifications()[-1][0] == "Feedveil needs you"
    mum.press("Put this one back", "Put it back")
    mum.says("The backup is back")
    desktop.click_tray_icon()
    mum.page.goto(desktop.opened_address())
    mum.sign_in(PASSWORD)
    mum.says("Sam")
    program.terminate()
    assert program.wait(60) == 0
    assert (desktop.data_dir / "program.log").read_text() == ""


def test_a_program_that_cannot_start_says_why(desktop):
    del desktop.environment["DISPLAY"]
    with socket.create_server(("127.0.0.1", desktop.port)):
        program = desktop.launch()
        page = Path(urlsplit(desktop.opened_address()).path).read_text()
    assert "Another program is using" in page
    assert program.wait(60) == 0
