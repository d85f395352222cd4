"""The extension's own pages are accessible, and its package is fit for a store."""

import json
import os
import subprocess

import pytest
from browsers import EXTENSION_SOURCE, built_extension
from playwright.sync_api import expect

from support.app import INSULT, THREAT, TOOLS, assert_accessible, covers, open_feed, start_afresh
from support.browser import eventually


@pytest.mark.parametrize(
    ("path", "once_shown"),
    [
        ("popup.html", "Feedveil is on"),
        ("app.html#welcome", "Instagram"),
        ("app.html#settings", "Instagram"),
        ("app.html#help/blackmail", "Childline"),
    ],
)
def test_axe_finds_no_fault(chromium, path, once_shown):
    page = chromium.open_extension_page(path).page
    expect(page.locator("main")).to_contain_text(once_shown)
    assert_accessible(page)


def test_a_report_can_be_made_by_keyboard_and_each_step_is_accessible(chromium, tmp_path):
    start_afresh(chromium)
    feed = open_feed(chromium, ("bully", INSULT), ("bully", f"@me {THREAT}"))
    eventually(lambda: covers(feed), 2)
    page = chromium.open_extension_page("app.html#record").page
    expect(page.get_by_role("listitem")).to_have_count(2)

    def tab_to_and_use(control):
        for _ in range(90):
            page.keyboard.press("Tab")
            if control.evaluate("(control) => control.matches(':focus')"):
                return page.keyboard.press("Space")
        pytest.fail("The Tab key never reaches it.")

    tab_to_and_use(page.get_by_label("Choose all"))
    tab_to_and_use(page.get_by_role("button", name="Show").first)
    tab_to_and_use(page.get_by_text("Add a note or details").first)
    assert_accessible(page)
    tab_to_and_use(page.get_by_role("button", name="Make a report"))
    expect(page.get_by_role("dialog")).to_be_visible()
    assert_accessible(page)
    with page.expect_download() as started:
        tab_to_and_use(page.get_by_role("button", name="Download the report"))
    started.value.save_as(tmp_path / "report.html")
    assert_accessible(chromium.new_tab((tmp_path / "report.html").as_uri()).page)


def test_web_ext_finds_no_error_in_the_firefox_build():
    command = [
        TOOLS / ".bin" / "web-ext",
        "lint",
        "--output=json",
        "--source-dir",
        built_extension("firefox"),
    ]
    lint = subprocess.run(
        command,
        env=os.environ | {"NO_UPDATE_NOTIFIER": "1"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert json.loads(lint.stdout)["errors"] == []


@pytest.mark.parametrize("target", ["chrome", "firefox"])
def test_each_permission_has_its_reason_in_the_docs(target):
    manifest = json.loads((built_extension(target) / "manifest.json").read_text())
    reasons = (EXTENSION_SOURCE.parent / "docs" / "stores.md").read_text(encoding="utf-8")
    assert [name for name in manifest["permissions"] if f"`{name}`" not in reasons] == []
    assert not {"<all_urls>", "*://*/*", "https://*/*"} & set(manifest["host_permissions"])
    assert "externally_connectable" not in manifest


def test_the_welcome_page_has_real_covers_to_try(chromium):
    tab = chromium.open_extension_page("app.html#welcome")
    tab.press("Why")
    eventually(lambda: "It looks like an insult" in tab.spoken())
    assert "A mean comment" not in tab.spoken()
    tab.press("Show")
    eventually(lambda: "A mean comment" in tab.spoken())
    tab.press("More")
    eventually(lambda: "This is fine" in tab.buttons())


def test_the_browser_assigns_every_key_and_the_welcome_page_names_them(browser):
    tab = browser.open_extension_page("app.html#welcome")
    commands = tab.run("() => (self.browser ?? chrome).commands.getAll()")
    keys = [command["shortcut"] for command in commands if not command["name"].startswith("_")]
    assert len(keys) == 2
    assert all(keys)
    shown = "() => [...document.querySelectorAll('kbd')].map((key) => key.textContent).sort()"
    tab.wait(shown, equals=sorted(keys))
    guide = (EXTENSION_SOURCE.parent / "docs" / "extension.md").read_text(encoding="utf-8")
    assert [key for key in keys if key not in guide] == []
