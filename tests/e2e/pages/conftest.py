import pytest

from support.added_sites import added
from support.app import start_afresh
from support.pages import Observer
from support.site_pages import SITES


@pytest.fixture
def observer(request):
    """Watches the browser that the test uses."""
    name = next(name for name in ("browser", "firefox", "chromium") if name in request.fixturenames)
    return Observer(request.getfixturevalue(name))


@pytest.fixture
def undoing_choices(chromium):
    yield
    start_afresh(chromium)


@pytest.fixture(scope="module")
def offers_taken(running_chromium, running_firefox):
    hosts = [host for site in SITES.values() if site.get("optional") for host in site["hosts"]]
    with added(running_chromium, hosts), added(running_firefox, hosts):
        yield
