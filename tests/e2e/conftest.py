"""Each browser starts once. A test that changes settings puts them back, or starts its own."""

import pytest

from support.chromium import Chromium
from support.firefox import Firefox

# A page or the background that needs more crashes, and fails its test.
HEAP_MEGABYTES = 128


@pytest.fixture(scope="session")
def running_chromium():
    browser = Chromium(flags=[f"--js-flags=--max-old-space-size={HEAP_MEGABYTES}"])
    # It would open over the first test's tab, whose frames would then come once a second.
    browser.close_welcome_page()
    yield browser
    browser.close()


@pytest.fixture(scope="session")
def running_firefox():
    browser = Firefox()
    yield browser
    browser.close()


@pytest.fixture
def chromium(running_chromium):
    yield running_chromium
    running_chromium.close_tabs()


@pytest.fixture
def firefox(running_firefox):
    yield running_firefox
    running_firefox.close_tabs()


@pytest.fixture(params=["chromium", "firefox"])
def browser(request):
    return request.getfixturevalue(request.param)
