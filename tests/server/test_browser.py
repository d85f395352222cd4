"""The dashboard in Chromium, as a parent with a phone-sized screen uses it."""

import re

import pytest
from browsers import find_chromium
from playwright.sync_api import expect

from support.app import assert_accessible
from support.chromium import playwright
from support.device import Device, alert, report, threat
from support.parent import PASSWORD
from support.server import Server

HOSTILE = '"><img src=x onerror="alert(1)">\u202e' + "W" * 150


@pytest.fixture(scope="module")
def browser():
    launched = playwright().chromium.launch(executable_path=find_chromium(playwright()))
    yield launched
    launched.close()


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as running:
        yield running


@pytest.fixture
def page(browser, server):
    """Fails the test on any error, dialog, blocked content or request to another host."""
    context = browser.new_context(viewport={"width": 360, "height": 740}, timezone_id="Europe/Rome")
    problems = []

    def block(route):
        problems.append(route.request.url)
        route.abort()

    context.route(lambda url: not url.startswith(server.url), block)
    context.on("console", lambda message: message.type == "error" and problems.append(message.text))
    context.on("weberror", lambda error: problems.append(error))
    context.on("dialog", lambda dialog: problems.append(dialog.message) or dialog.dismiss())
    yield context.new_page()
    context.close()
    assert problems == []


def press(page, name):
    page.get_by_role("button", name=name).or_(
        page.get_by_role("link", name=name, exact=True)
    ).first.click()


def set_up_and_pair(page, server):
    page.goto(server.setup_link)
    page.get_by_label("What does your child call you?").fill("Mum")
    page.get_by_label("Choose a user name").fill("mum")
    page.get_by_label("Choose a password").fill(PASSWORD)
    expect(page.get_by_label("Time zone")).to_have_value("Europe/Rome")
    press(page, "Create my account")
    page.get_by_label("first name").fill("Sam")
    press(page, "Continue")
    page.get_by_role("button", name="On this computer").click()
    return Device(server.http(), page.locator("#link").inner_text())


def test_from_set_up_to_a_report(page, server):
    set_up_and_pair(page, server).share(report("you = 🐷"), report("not chosen"))
    press(page, "Log")
    message = page.get_by_text("you = 🐷")
    expect(message).to_be_hidden()
    assert "🐷" not in page.locator("main").aria_snapshot()
    card = page.locator("article", has=message)
    card.get_by_text("Show the message").click()
    expect(message).to_be_visible()

    press(card, "Confirm")
    expect(card).to_contain_text("Confirmed")
    assert "/log" in page.url
    card.get_by_label("For a report").check()
    press(page, "Make a report of the ticked items")
    with page.expect_popup() as opened:
        press(page, "Open the report")
    expect(opened.value.locator("blockquote")).to_have_text(["you = 🐷"])
    expect(opened.value.locator("blockquote")).to_have_css("border-left-style", "solid")


def test_ticks_and_the_place_outlast_confirming_and_paging(page, server):
    posts = [report(f"post {number}") for number in range(35)]
    set_up_and_pair(page, server).share(*posts, threat(), threat())
    press(page, "Overview")
    press(page, "Confirm")
    expect(page.locator("#urgent article")).to_have_count(1)
    expect(page.locator("#urgent article")).to_be_in_viewport()

    press(page, "Log")
    page.get_by_label("For a report").nth(3).check()
    press(page, "Confirm")
    expect(page.get_by_label("For a report").nth(3)).to_be_checked()
    press(page, "Look further back")
    page.wait_for_url(re.compile("before"))
    page.get_by_label("For a report").last.check()
    press(page, "Make a report of the ticked items")
    expect(page.locator("main")).to_contain_text("the 2 items that you ticked")

    page.goto(f"{server.url}/children/1/items/new")
    page.get_by_label("What was said").fill("pushed")
    page.get_by_label("Where?").fill("The bus")
    page.get_by_role("button", name="Add to the log").dblclick()
    expect(page.locator("article", has_text="The bus")).to_have_count(1)


def test_every_page_fits_a_phone_is_accessible_and_keeps_hostile_text_inert(page, server):
    hostile = threat(HOSTILE, sender=HOSTILE, site=HOSTILE[:100], link=f"https://x.test/{HOSTILE}")
    crowd = [report(HOSTILE, sender=f"{HOSTILE}{number % 3}") for number in range(21)]
    set_up_and_pair(page, server).sync(reports=[hostile, *crowd], alerts=[alert()])
    of_child = ["", "/log", "/senders", "/patterns", "/report?from=filter", "/devices"]
    of_child += ["/history", "/items/1", "/items/new", "/name"]
    others = ["/settings", "/guidance", "/account/notifications", "/account/password", "/pair"]
    others += ["/settings/backups", "/settings/updates"]
    for path in [*(f"/children/1{tab}" for tab in of_child), *others]:
        assert page.goto(server.url + path).ok
        page.evaluate("document.querySelectorAll('details').forEach((part) => part.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
        assert page.locator("main img").count() == 0, path
        assert_accessible(page)
