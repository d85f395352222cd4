"""Each site's rule, on a fixture in sites/ that has the site's structure.

A fixture's first line gives its address. In it, INSULT{...} must be covered and KIND{...} must
not, and each must be read with the facts in its braces. MINE is the user's own insult. COPY is a
label that repeats an insult.
"""

import json
import re
from datetime import datetime

import pytest
from browsers import EXTENSION_SOURCE

from support.app import INSULT, KIND
from support.browser import eventually
from support.pages import IN_STATE, OTHER_INSULT, page, readable_frames, wait_readable
from support.site_pages import FIXTURES, OFFERED_FIXTURES, SITES, address_of


def load(fixture):
    """The fixture's address, its page, and the facts expected of each planted text."""
    source = fixture.read_text()
    expected = {}

    def plant(match):
        text = f"{INSULT if match[1] == 'INSULT' else KIND} {len(expected)}"
        facts = json.loads(match[2])
        expected[text] = facts | {"text": facts.get("text", "TEXT").replace("TEXT", text)}
        return text

    body = re.sub(r"(INSULT|KIND)(\{.*?\})", plant, source)
    body = body.replace("MINE", OTHER_INSULT).replace("COPY", INSULT)
    return address_of(fixture), page(body), expected


def moments(facts):
    """A time with no offset is this machine's, as it is on the page."""
    at = facts.get("at")
    return facts | {"at": at and datetime.fromisoformat(at).timestamp()}


def check(browser, observer, fixture):
    url, html, expected = load(fixture)
    tab = browser.open(url, html)

    insults = [text for text in expected if INSULT in text]
    eventually(lambda: len(tab.run(IN_STATE, "covered")), len(insults))
    for text in expected.keys() - insults:
        wait_readable(tab, text)
    own = fixture.read_text().count("MINE")
    tab.wait("(text) => window.readable(text).length", OTHER_INSULT, equals=own)
    assert readable_frames(tab) == 0

    judged = observer.judged()
    assert not [post for post in judged if OTHER_INSULT in post["text"]]
    for text, facts in expected.items():
        read = next(post for post in judged if re.search(rf"{text}(?!\d)", post["text"]))
        found = {key: read[key] for key in facts}
        assert moments(found) == moments(facts)
    return tab, insults


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
def test_posts_are_read_and_covered(chromium, observer, fixture):
    tab, insults = check(chromium, observer, fixture)
    # What the site hides from screen readers has a cover that they do not find either.
    unspoken = re.findall(r'aria-hidden="true"><\w+[^>]*>INSULT', fixture.read_text())
    eventually(tab.covers, len(insults) - len(unspoken))
    assert INSULT not in tab.spoken()


@pytest.mark.parametrize("fixture", OFFERED_FIXTURES, ids=lambda path: path.stem)
def test_an_offered_site_is_read_and_covered_once_added(chromium, offers_taken, observer, fixture):
    check(chromium, observer, fixture)


@pytest.mark.parametrize("name", ["x", "reddit-chat", "threads"])
def test_posts_are_read_and_covered_in_firefox(firefox, observer, name):
    check(firefox, observer, FIXTURES[0].with_stem(name))


def test_a_post_that_lingers_from_another_screen_does_not_become_aimed(chromium, observer):
    me = '<nav><a href="/profile/me.example">Profile</a></nav>'
    post = f'<div data-testid="postThreadItem-by-owl"><div data-word-wrap="1">{KIND}</div></div>'
    tab = chromium.open("https://bsky.app/profile/owl/post/1", page(me + post))
    wait_readable(tab, KIND)
    before = len(observer.sent())
    tab.run("() => history.pushState(null, '', '/profile/me.example/post/2')")
    observer.tell_pages({"notice": "refresh"})
    eventually(lambda: len(observer.sent()) > before + 1)
    assert {post["aimed"] for post in observer.judged()} == {False}


def test_each_site_has_a_fixture_and_is_documented():
    hosts = {fixture.read_text().split("/")[2] for fixture in FIXTURES + OFFERED_FIXTURES}
    pages = ["docs/sites.md", "docs/more-sites.md"]
    docs = "".join((EXTENSION_SOURCE.parent / page).read_text() for page in pages)
    for name, site in SITES.items():
        assert name == "demo" or hosts & set(site["hosts"]), f"{name} has no fixture"
        assert f"`{name}.json`" in docs


def test_every_selector_is_valid(browser):
    def selectors(value):
        if isinstance(value, list):
            return [found for item in value for found in selectors(item)]
        if not isinstance(value, dict):
            return []
        keys = ("container", "ignore", "typedQuote", "select", "within", "unless")
        own = [value[key] for key in keys if key in value]
        return own + value.get("text", []) + selectors(list(value.values()))

    # Unlike querySelector, @supports does not forgive a fault inside :is().
    invalid = """(selectors) => selectors.filter((one) => !CSS.supports(`selector(:is(${one}))`))"""
    tab = browser.open("https://example.test/", page(""))
    assert tab.run(invalid, [*selectors(list(SITES.values())), ":typo"]) == [":typo"]
