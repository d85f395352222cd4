"""Headless Chromium with the built extension, cut off from everything but 127.0.0.1."""

import atexit
from functools import cache

from browsers import built_extension, launch_with_extension
from playwright.sync_api import sync_playwright

from support.browser import Browser, Tab, eventually
from support.fake_web import FakeWeb


@cache
def playwright():
    """The one Playwright of this process: a second cannot start beside it."""
    started = sync_playwright().start()
    atexit.register(started.stop)
    return started


class Chromium(Browser):
    def __init__(self, extension=None, flags=(), **options):
        """`options` are those of Playwright's launch_persistent_context, and `profile`."""
        self.web = FakeWeb()
        self.context = launch_with_extension(
            playwright(),
            extension or built_extension("chrome"),
            f"--proxy-server=127.0.0.1:{self.web.server_port}",
            "--proxy-bypass-list=<-loopback>;127.0.0.1",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--ignore-certificate-errors",
            *flags,
            **options,
        )
        self.context.set_default_timeout(15_000)
        self.extension_url = "/".join(self.context.service_workers[0].url.split("/")[:3])
        self._first_page = self.context.pages[0]

    def new_tab(self, url, wait_until="load"):
        tab = ChromiumTab(self.context.new_page())
        tab.page.goto(url, wait_until=wait_until)
        return tab

    def stop_worker(self):
        """Stop the background as Chromium does when it is idle. The next message wakes it."""
        devtools = self.context.new_cdp_session(self._first_page)
        devtools.send("ServiceWorker.enable")
        devtools.send("ServiceWorker.stopAllWorkers")
        devtools.detach()

    def close_welcome_page(self):
        """It opens after the install, and keeps the extension's process running."""
        if len(self.context.pages) == 1:
            self.context.wait_for_event("page")
        self.close_tabs()

    def close_tabs(self):
        for page in self.context.pages:
            if page != self._first_page:
                page.close()

    def close(self):
        self.context.close()
        self.web.close()


class ChromiumTab(Tab):
    def __init__(self, page):
        self.page = page
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(error))
        self.devtools = page.context.new_cdp_session(page)

    def run(self, function, argument=None):
        """Call a JavaScript function, which may be async, in the page."""
        return self.page.evaluate(function, argument)

    def spoken(self):
        """Every name, description and piece of text that a screen reader is given."""
        return "\n".join(
            node.get(part, {}).get("value", "")
            for node in self._accessible_nodes()
            for part in ("name", "description")
        )

    def buttons(self):
        """The names of the visible buttons, those in Feedveil's closed shadow roots included."""
        return [node["name"]["value"] for node in self._button_nodes()]

    def covers(self):
        """How many covers a screen reader finds, whichever of their buttons there is room for."""
        groups = [node for node in self._accessible_nodes() if node["role"]["value"] == "group"]
        return [node["name"]["value"] for node in groups].count("Post covered by Feedveil")

    def press(self, name):
        """Click the first button of that name, with a real mouse."""
        self.page.mouse.click(*self._middle_of(name))

    def tap(self, name):
        self.page.touchscreen.tap(*self._middle_of(name))

    def _middle_of(self, name):
        eventually(lambda: name in self.buttons())
        left, top, width, height = self.box_of(name)
        return left + width / 2, top + height / 2

    def box_of(self, name):
        """The left, top, width and height of the first button of that name, once it is in view."""
        node = next(node for node in self._button_nodes() if node["name"]["value"] == name)
        target = {"backendNodeId": node["backendDOMNodeId"]}
        self.devtools.send("DOM.scrollIntoViewIfNeeded", target)
        box = self.devtools.send("DOM.getBoxModel", target)["model"]["border"]
        return box[0], box[1], box[4] - box[0], box[5] - box[1]

    def close(self):
        self.page.close()

    def _accessible_nodes(self):
        nodes = self.devtools.send("Accessibility.getFullAXTree")["nodes"]
        return [node for node in nodes if not node["ignored"]]

    def _button_nodes(self):
        return [node for node in self._accessible_nodes() if node["role"]["value"] == "button"]
