"""The page for a phone's chats: serving the built site, and using it by touch."""

import csv
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from browsers import find_chromium
from playwright.sync_api import expect

from feedveil_server.dashboard.pages.phone import BUILT_PAGE
from support.app import INSULT, KIND, THREAT
from support.chromium import playwright
from support.exports import zipped

PHONE = {
    "viewport": {"width": 375, "height": 720},
    "is_mobile": True,
    "has_touch": True,
    "timezone_id": "Europe/London",
    "locale": "en-GB",
}
PATIENCE = 90_000
CHAT = f"""[14/03/2026, 10:00:00] Year 9: \u200eMessages and calls are end-to-end encrypted.
[14/03/2026, 10:01:00] Heron: {KIND}
[14/03/2026, 10:02:00] Crane: {INSULT}
[14/03/2026, 10:02:00] Crane: {INSULT}
[14/03/2026, 10:03:00] Wren: {INSULT} yourself
[14/03/2026, 10:04:00] Crane: \u200eimage omitted
[20/06/2026, 18:29:00] Wren: please stop
[20/06/2026, 18:30:00] Heron: {THREAT}
"""


class _Files(SimpleHTTPRequestHandler):
    def log_request(self, *_):
        self.server.requests.append(f"{self.command} {self.path}")


@contextmanager
def static_site():
    """A plain file server. The site is in a folder of it, as it is on GitHub Pages."""
    assert (BUILT_PAGE / "index.html").is_file(), "The page is not built. Run `make web`."
    handler = partial(_Files, directory=BUILT_PAGE.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.requests = []
        server.url = f"http://127.0.0.1:{server.server_port}/{BUILT_PAGE.name}/"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def plain_chromium():
    """Without the extension. It can reach nothing but this computer."""
    return playwright().chromium.launch(
        executable_path=find_chromium(playwright()),
        args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    )


def file(name, content, kind="application/octet-stream"):
    buffer = content.encode() if isinstance(content, str) else content
    return {"name": name, "mimeType": kind, "buffer": buffer}


def whatsapp_zip():
    return file("WhatsApp Chat - Year 9.zip", zipped({"_chat.txt": CHAT}))


class PhonePage:
    def __init__(self, page):
        self.page = page
        self.taps = 0
        self.errors = []
        self.cards = page.locator(".message")
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note_refusal)
        page.on("dialog", lambda dialog: dialog.accept())

    def _note_refusal(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def choose(self, *files, button="Choose the export"):
        self.page.get_by_label(button).set_input_files(list(files))

    def choose_screenshots(self, *pictures):
        files = [file(f"{n}.jpg", picture, "image/jpeg") for n, picture in enumerate(pictures)]
        self.choose(*files, button="Choose screenshots")
        self.says("Is this what they say?")

    def tap(self, control):
        self.taps += 1
        control.click()

    def press(self, name):
        self.tap(self.page.get_by_role("button", name=name).last)

    def tick(self, label):
        self.tap(self.page.get_by_label(label).first)

    def says(self, words):
        expect(self.page.locator("main")).to_contain_text(words, timeout=PATIENCE)

    def check(self):
        self.press("Check the messages")
        self.says("Feedveil read")

    def drafts(self):
        """For each screenshot, its messages as [is it hers, words]."""
        return self.page.locator(".draft").evaluate_all(
            """drafts => drafts.map(draft => [...draft.querySelectorAll(":scope > ul > li")].map(
                each => [each.matches(".me"), each.querySelector("textarea").value]))"""
        )

    def download(self, button):
        with self.page.expect_download() as started:
            self.press(button)
        return started.value.path().read_text("utf-8-sig")

    def report(self):
        return self.download("Download the report")

    def spreadsheet(self):
        return list(csv.DictReader(self.download("Download a spreadsheet").splitlines(True)))

    def fits(self):
        return self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
