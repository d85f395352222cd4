"""`make run`: open Chromium with the built extension on the demo feed.

With no display, or with --headless, it prints what was covered and saves a screenshot.
"""

import os
import sys
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from browsers import EXTENSION_SOURCE, built_extension, launch_with_extension
from playwright.sync_api import BrowserContext, Error, Page, Playwright, Route, sync_playwright

DEMO_URL = "http://feedveil-demo.localhost/"
SCREENSHOT = Path("build/demo.png")

ALL_JUDGED = """() => document.querySelector('.text')
    && !document.querySelector('.text:not([data-feedveil]), [data-feedveil="held"]')"""
STATES = "posts => posts.map((post) => [post.dataset.feedveil, post.textContent])"


def has_display() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ["DISPLAY", "WAYLAND_DISPLAY"]))


def open_window(playwright: Playwright, extension: Path) -> BrowserContext:
    """People may go on to real sites in it, so it keeps the sandbox that Playwright turns off."""
    launch = partial(
        launch_with_extension,
        playwright,
        extension,
        headless=False,
        no_viewport=True,
        color_scheme="null",
    )
    try:
        return launch(chromium_sandbox=True)
    except Error:
        print("Chromium's sandbox does not start here. Use this window for the demo only.")
        return launch()


def serve_demo_file(route: Route) -> None:
    name = Path(urlsplit(route.request.url).path).name or "index.html"
    file = EXTENSION_SOURCE / "demo" / name
    if file.is_file():
        route.fulfill(path=file)
    else:
        route.abort()


def open_demo(context: BrowserContext) -> Page:
    context.route(f"{DEMO_URL}**", serve_demo_file)
    page = context.pages[0]
    page.goto(DEMO_URL)
    page.wait_for_function(ALL_JUDGED, polling=100)
    # The first-run page opens in front.
    page.bring_to_front()
    return page


def report(page: Page) -> None:
    posts = page.eval_on_selector_all(".text", STATES)
    for state, text in posts:
        print(f"{state:8} {text}")
    SCREENSHOT.parent.mkdir(exist_ok=True)
    page.screenshot(path=SCREENSHOT, full_page=True)
    covered = sum(state == "covered" for state, _ in posts)
    print(f"\n{covered} of {len(posts)} posts were covered. Screenshot: {SCREENSHOT}")
    if not covered:
        sys.exit("The demo has bullying in it, so the extension is not working.")


def main() -> None:
    extension = built_extension("chrome")
    with sync_playwright() as playwright:
        if has_display() and "--headless" not in sys.argv:
            context = open_window(playwright, extension)
            open_demo(context)
            print("The demo feed is open. Close the browser to finish.")
            context.wait_for_event("close", timeout=0)
        else:
            print("Running the demo without a window.\n")
            viewport = {"width": 680, "height": 600}
            context = launch_with_extension(
                playwright, extension, viewport=viewport, device_scale_factor=2
            )
            report(open_demo(context))
            context.close()


if __name__ == "__main__":
    try:
        main()
    except (FileNotFoundError, Error) as error:
        sys.exit(f"The demo could not run. {error}")
    except KeyboardInterrupt:
        sys.exit(130)
