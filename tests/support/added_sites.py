"""Allowing and adding sites. A headless Chromium cannot show its own question."""

from contextlib import contextmanager

from support.app import ask
from support.firefox import Firefox

GRANT_IN_FIREFOX = """
  const [id, origins] = arguments;
  const { ExtensionPermissions } =
    ChromeUtils.importESModule("resource://gre/modules/ExtensionPermissions.sys.mjs");
  const { extension } = WebExtensionPolicy.getByID(id);
  return ExtensionPermissions.add(id, { permissions: [], origins }, extension);
"""
REGISTERED = """async () =>
  (await chrome.scripting.getRegisteredContentScripts())[0]?.matches.sort() ?? []"""


def allow(chromium, *hosts):
    """Answer yes beforehand, on Chromium's own page."""
    # Any file of that page has its powers, and the page itself is slow to load.
    manager = chromium.new_tab("chrome://extensions/strings.m.js")
    for host in hosts:
        grant = [chromium.extension_url.split("/")[2], f"*://{host}/*"]
        manager.run("(grant) => chrome.developerPrivate.addHostPermission(...grant)", grant)
    manager.close()


def allow_in_firefox(firefox, *hosts):
    origins = [f"*://{host}/*" for host in hosts]
    with firefox.marionette.using_context("chrome"):
        firefox.marionette.execute_script(GRANT_IN_FIREFOX, [firefox.addon_id, origins])


@contextmanager
def added(browser, hosts):
    is_firefox = isinstance(browser, Firefox)
    (allow_in_firefox if is_firefox else allow)(browser, *hosts)
    tab = browser.open_extension_page("app.html#help")
    origins = [f"*://{host}/*" for host in hosts]
    if not is_firefox:
        tab.run("(origins) => chrome.permissions.request({ origins })", origins)
    ask(tab, "askForSites", {"hosts": hosts})
    tab.wait(REGISTERED, equals=sorted(origins))
    tab.close()
    yield
    tab = browser.open_extension_page("app.html#help")
    for host in hosts:
        ask(tab, "removeSite", {"host": host})
    tab.wait(REGISTERED, equals=[])
    tab.close()
