"""What a test can do in either browser."""

import socket
import time


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(read, expected=True, timeout=30):
    """Poll `read` until it gives `expected`, ever more slowly, as polling takes a core too."""
    deadline, pause = time.monotonic() + timeout, 0.05
    while (found := read()) != expected and time.monotonic() < deadline:
        time.sleep(pause)
        pause = min(1.5 * pause, 0.4)
    assert found == expected, f"expected {expected!r}, found {found!r}"


class Tab:
    """A subclass adds `run`, `buttons`, `press` and `close`."""

    def wait(self, function, argument=None, equals=True):
        eventually(lambda: self.run(function, argument), equals)


class Browser:
    """A subclass adds `web`, `extension_url`, `new_tab`, `close_tabs` and `close`."""

    def open(self, url, html=None):
        """Open an address in a new tab, serving `html` there if it is given."""
        if html is not None:
            self.web.serve(url, html)
        return self.new_tab(url)

    def open_extension_page(self, path):
        return self.new_tab(f"{self.extension_url}/{path}")
