import pytest

from support.app import start_afresh
from support.pages import Observer


@pytest.fixture
def observer(request):
    """Watches the browser that the test uses."""
    name = next(name for name in ("browser", "firefox", "chromium") if name in request.fixturenames)
    return Observer(request.getfixturevalue(name))


@pytest.fixture
def undoing_choices(chromium):
    yield
    start_afresh(chromium)
