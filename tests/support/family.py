"""A child at the extension's Family page."""

from datetime import UTC, datetime

from playwright.sync_api import expect

from support import app
from support.app import ask
from support.browser import eventually

LEVEL_NAMES = {
    "chosen": "Only posts I send",
    "alerts": "Posts I send, plus counts and alerts",
    "flagged": "Every flagged post aimed at me",
}
IDENTITY = "you are a disgusting gay freak, people like you make me sick"
SEXUAL = "send me nudes, i want to see your tits"
PENDING = {"queued", "sent", "withdrawing"}


def open_feed(browser, *posts):
    """Of posts that were just written, unless they have a time: an old one is not shared."""
    return app.open_feed(browser, *((*post, datetime.now(UTC))[:3] for post in posts))


class FamilyPage:
    def __init__(self, chromium):
        self.tab = chromium.open_extension_page("app.html#family")
        self.page = self.tab.page

    def ask(self, name, request=None):
        return ask(self.tab, name, request)

    def press(self, *names):
        self.page.bring_to_front()
        for name in names:
            self.page.get_by_role("button", name=name, exact=True).first.click()

    def says(self, words):
        expect(self.page.locator("main")).to_contain_text(words, timeout=15_000)

    def enter_link(self, link):
        self.page.get_by_label("Pairing link").fill(link)
        self.press("Continue")

    def pick(self, level):
        self.page.bring_to_front()
        self.page.get_by_role("radio", name=LEVEL_NAMES[level]).check()

    def pair(self, link, level):
        self.enter_link(link)
        self.pick(level)
        self.press("Pair")
        self.says("Your choices")

    def statuses(self):
        return sorted((item["kind"], item["status"]) for item in self.ask("family")["items"])

    def wait_for_items(self, count):
        """Wait until there are that many reports, alerts and tallies, and none is on its way."""
        eventually(lambda: len(self.statuses()), count)
        eventually(lambda: [status for _, status in self.statuses() if status in PENDING], [])

    def leave_everything(self):
        for pairing in self.ask("family")["pairings"]:
            self.ask("unpair", {"deviceId": pairing["deviceId"]})
            self.ask("forgetPairing", {"deviceId": pairing["deviceId"]})
        self.ask("stopFollowing")


def send_from_record(chromium, sender, message=""):
    page = chromium.open_extension_page("app.html#record").page
    page.get_by_role("listitem").filter(has_text=sender).get_by_role("button", name="Send").click()
    page.get_by_label("Add a message").fill(message)
    page.get_by_role("dialog").get_by_role("button", name="Send").click()
    expect(page.get_by_role("dialog")).to_contain_text("You can withdraw it")
    page.close()
