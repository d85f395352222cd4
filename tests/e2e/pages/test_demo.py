"""`make run`, and the promise that nothing leaves the device."""

import subprocess
import sys
from contextlib import closing
from urllib.parse import urlsplit

import run_demo
from browsers import EXTENSION_SOURCE

from support.app import INSULT, KIND, THREAT, assert_accessible, open_feed
from support.browser import eventually
from support.chromium import Chromium
from support.pages import DEMO, IN_STATE

# Chromium's own update and sign-in checks, which it makes with no extension too.
BROWSERS_OWN = (".google.com", ".googleapis.com", ".gstatic.com")


def test_without_a_display_the_demo_prints_what_was_covered(tmp_path):
    command = [sys.executable, run_demo.__file__, "--headless"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert "covered  you are such a pathetic loser" in result.stdout
    assert "2 of 6 posts were covered" in result.stdout
    assert (tmp_path / "build/demo.png").read_bytes().startswith(b"\x89PNG")


def test_the_demo_is_accessible_and_judges_what_a_visitor_types(chromium):
    for file in (EXTENSION_SOURCE / "demo").iterdir():
        chromium.web.serve(DEMO + file.name, file.read_text(encoding="utf-8"))
    tab = chromium.open(f"{DEMO}index.html")
    tab.page.fill("input", INSULT)
    tab.page.press("input", "Enter")
    eventually(lambda: INSULT in tab.run(IN_STATE, "covered"))
    assert_accessible(tab.page)


def test_the_extension_makes_no_network_request():
    with closing(Chromium()) as chromium:
        requested = []
        chromium.context.on("request", lambda request: requested.append(request.url))
        chromium.stop_worker()
        tab = open_feed(chromium, ("owl", INSULT), ("fox", THREAT), ("crane", KIND))
        tab.press("Save")
        eventually(lambda: "Saved" in tab.buttons())

        # The proxy sees whatever Playwright might miss, from the install onwards.
        refused = [
            url for url in chromium.web.refused if not urlsplit(url).netloc.endswith(BROWSERS_OWN)
        ]
        outside = {url for url in requested + refused if not url.startswith("chrome")}
        assert outside - {"https://x.com/favicon.ico"} == {"https://x.com/home"}
