"""Headless Firefox with the built extension, cut off from everything but 127.0.0.1."""

import json
import os
import shutil
import tempfile
import uuid

import pytest
from browsers import built_extension
from marionette_driver import By
from marionette_driver.addons import Addons
from marionette_driver.marionette import Marionette

from support.browser import Browser, Tab, eventually, free_port
from support.fake_web import FakeWeb


def find_firefox():
    names = [os.environ.get("FEEDVEIL_FIREFOX"), "firefox", "firefox-esr"]
    return next(filter(None, map(shutil.which, filter(None, names))), None)


class Firefox(Browser):
    def __init__(self, extension=None, prefs=None):
        if not find_firefox():
            pytest.skip("Firefox is not installed")
        extension = extension or built_extension("firefox")
        manifest = json.loads((extension / "manifest.json").read_text())
        self.addon_id = manifest["browser_specific_settings"]["gecko"]["id"]
        host = str(uuid.uuid4())
        self.extension_url = f"moz-extension://{host}"
        self.web = FakeWeb()
        self._workspace = tempfile.TemporaryDirectory()
        self.marionette = Marionette(
            bin=find_firefox(),
            app="fxdesktop",
            headless=True,
            port=free_port(),
            app_args=["--remote-allow-system-access"],
            workspace=self._workspace.name,
            gecko_log=self._workspace.name,
            prefs={
                "extensions.webextensions.uuids": json.dumps({self.addon_id: host}),
                "network.proxy.type": 1,
                "network.proxy.http": "127.0.0.1",
                "network.proxy.http_port": self.web.server_port,
                "network.proxy.ssl": "127.0.0.1",
                "network.proxy.ssl_port": self.web.server_port,
                "network.proxy.allow_hijacking_localhost": True,
                "network.proxy.no_proxies_on": "127.0.0.1",
                "network.proxy.failover_direct": False,
                "network.proxy.allow_bypass": False,
                "network.dns.disabled": True,
                **(prefs or {}),
            },
        )
        self.marionette.start_session({"acceptInsecureCerts": True})
        self._first_window = self.marionette.current_window_handle
        Addons(self.marionette).install(str(extension), temp=True)

    def new_tab(self, url):
        self.marionette.switch_to_window(self._first_window, focus=False)
        handle = self.marionette.open(type="tab", focus=True)["handle"]
        self.marionette.switch_to_window(handle)
        self.marionette.navigate(url)
        return FirefoxTab(self.marionette, handle)

    def close_tabs(self):
        for handle in self.marionette.window_handles:
            if handle != self._first_window:
                FirefoxTab(self.marionette, handle).close()
        self.marionette.switch_to_window(self._first_window)

    def close(self):
        self.marionette.quit(in_app=False, clean=True)
        self.marionette.cleanup()
        # Otherwise mozprofile tidies up again as Python exits, when it can no longer import.
        for owner in (self.marionette.instance, self.marionette.instance.runner):
            owner.profile.restore = False
        self._workspace.cleanup()
        self.web.close()


class FirefoxTab(Tab):
    def __init__(self, marionette, handle):
        self.marionette = marionette
        self.handle = handle

    def run(self, function, argument=None):
        """Call a JavaScript function, which may be async, in the page."""
        self._focus()
        return self.marionette.execute_script(
            f"return ({function})(JSON.parse(arguments[0]))", [json.dumps(argument)], sandbox=None
        )

    def buttons(self):
        """The names of the visible buttons that Feedveil has put on the page."""
        return [button.text for button in self._buttons() if button.text]

    def press(self, name):
        """Click the first of Feedveil's buttons of that name, with a real mouse."""
        eventually(lambda: name in self.buttons())
        next(button for button in self._buttons() if button.text == name).click()

    def close(self):
        self._focus()
        self.marionette.close()

    def _focus(self):
        if self.marionette.window != self.handle:
            self.marionette.switch_to_window(self.handle)

    def _buttons(self):
        self._focus()
        hosts = self.marionette.find_elements(By.CSS_SELECTOR, "feedveil-ui")
        return [
            button
            for host in hosts
            for button in host.shadow_root.find_elements(By.CSS_SELECTOR, "button")
        ]
