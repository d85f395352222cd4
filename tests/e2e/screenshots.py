"""Redraws the docs' pictures of the extension, from the built one and made-up posts."""

import tempfile
from contextlib import closing
from datetime import UTC, datetime, timedelta
from io import BytesIO
from pathlib import Path

from browsers import EXTENSION_SOURCE
from PIL import Image
from playwright.sync_api import expect

from support.app import INSULT, KIND, THREAT, covers, open_feed, open_popup
from support.browser import eventually
from support.chromium import Chromium
from support.family import FamilyPage
from support.pages import DEMO
from support.server import Server

IMAGES = EXTENSION_SOURCE.parent / "docs" / "images"
WIDTH = 900
# Who wrote it, what, and how many hours ago.
POSTS = [
    ("example_one", f"@me {INSULT} 🤡", 96),
    ("example_one", "@me shut up you stupid ugly idiot", 50),
    ("example_two", f"@me {THREAT}", 2),
    ("a_friend", KIND, 1),
]


def save(name, target, **options):
    """In 256 colours, which takes a third of the room."""
    picture = Image.open(BytesIO(target.screenshot(**options))).convert("RGB")
    picture.quantize(dither=Image.Dither.NONE).save(IMAGES / f"{name}.png", optimize=True)
    print(f"docs/images/{name}.png")


def demo(chromium):
    for file in (EXTENSION_SOURCE / "demo").iterdir():
        chromium.web.serve(DEMO + file.name, file.read_text(encoding="utf-8"))
    tab = chromium.open(f"{DEMO}index.html")
    tab.page.set_viewport_size({"width": 680, "height": 600})
    eventually(lambda: covers(tab), 2)
    save("demo", tab.page, full_page=True)


def welcome(chromium):
    page = chromium.open_extension_page("app.html#welcome").page
    expect(page.get_by_text("Instagram")).to_be_visible()
    save("extension-welcome", page)


def popup(chromium):
    now = datetime.now(UTC)
    posts = [(handle, text, now - timedelta(hours=hours)) for handle, text, hours in POSTS]
    feed = open_feed(chromium, *posts)
    eventually(lambda: covers(feed), 3)
    page = open_popup(chromium, feed)
    expect(page.get_by_role("status")).to_contain_text("3 posts covered")
    save("extension-popup", page.locator("body"))


def record_and_report(chromium, folder):
    page = chromium.open_extension_page("app.html#record").page
    page.get_by_text("Add a note or details").first.click()
    page.get_by_role("textbox", name="Note").fill("Sent the night before we went back to school.")
    page.get_by_label("I have read it").first.check()
    page.get_by_text("Your note and details").click()
    page.get_by_label("Choose all").check()
    save("extension-record", page, full_page=True)

    page.get_by_role("button", name="Make a report").click()
    page.get_by_label("Your name").fill("Example Name")
    page.get_by_label("What has been").fill("This is a made-up example. It began in the holidays.")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the report").click()
    download.value.save_as(folder / "report.html")
    report = chromium.new_tab((folder / "report.html").as_uri()).page
    report.set_viewport_size({"width": WIDTH, "height": 1130})
    save("extension-report", report)


def sharing(chromium, folder):
    with Server(folder) as server:
        mum = server.set_up()
        family = FamilyPage(chromium)
        family.enter_link(mum.pairing_link(mum.add_child()))
        family.pick("alerts")
        save("sharing-choose", family.page.locator("section.card").first)
        family.pick("flagged")
        family.press("Pair")
        family.says("Your choices")
        open_feed(chromium, ("example_three", f"@me {INSULT}", datetime.now(UTC)))
        family.wait_for_items(2)
        family.page.bring_to_front()
        sent = family.page.locator("section.card", has_text="Everything that was sent")
        save("sharing-sent", sent)


def dashboard(chromium, folder):
    """Three phone-sized screens of the demo, side by side."""
    sheet = Image.new("RGB", (1210, 760), "white")
    with Server(folder, "--demo") as server:
        page = chromium.new_tab(server.url).page
        page.set_viewport_size({"width": 390, "height": 760})
        for number, path in enumerate(["", "?days=30#over-time", "/patterns"]):
            page.goto(f"{server.url}/children/1{path}")
            sheet.paste(Image.open(BytesIO(page.screenshot())), (410 * number, 0))
    sheet.quantize(dither=Image.Dither.NONE).save(IMAGES / "parents-dashboard.png", optimize=True)


def main():
    place = {"locale": "en-GB", "timezone_id": "Europe/London"}
    with closing(Chromium(device_scale_factor=2)) as chromium:
        demo(chromium)
    with (
        closing(Chromium(viewport={"width": WIDTH, "height": 720}, **place)) as chromium,
        tempfile.TemporaryDirectory() as folder,
    ):
        welcome(chromium)
        popup(chromium)
        record_and_report(chromium, Path(folder))
        sharing(chromium, Path(folder))
        dashboard(chromium, Path(folder, "demo"))


if __name__ == "__main__":
    main()
