"""Small pages for the content script, and ways to see what it made of them."""

import json
import shutil
from uuid import uuid4

from browsers import EXTENSION_SOURCE, built_extension

from support.app import ask
from support.browser import eventually

DEMO = "http://feedveil-demo.localhost/"
# Unlike support.app.INSULT it lacks the word that the frame probe looks for.
OTHER_INSULT = "shut up you stupid ugly idiot"

PROBE = f"<script>{(EXTENSION_SOURCE / 'tests/frame-probe.js').read_text()}</script>"

IN_STATE = """(state) => {
  const all = (root) => [...root.querySelectorAll('*')]
    .flatMap((element) => [element, ...(element.shadowRoot ? all(element.shadowRoot) : [])]);
  return all(document).filter((element) => element.dataset?.feedveil === state)
    .map((element) => element.textContent.trim());
}"""


def page(body):
    return f'<!doctype html><html lang="en"><meta charset="utf-8">{PROBE}<body>{body}'


def stranger():
    """A new handle each time, as the log keeps a post once and the browser is shared."""
    return f"user_{uuid4().hex[:8]}"


def post(text, handle=None, extra=""):
    """One post in the demo feed's markup."""
    return (
        f'<article class="post"><span class="handle">@{handle or stranger()}</span>'
        f'{extra}<p class="text">{text}</p></article>'
    )


def open_demo(browser, body):
    return browser.open(DEMO, page(f'<nav class="me">@me</nav><main>{body}</main>'))


def append(tab, html):
    tab.run("(html) => document.querySelector('main').insertAdjacentHTML('beforeend', html)", html)


def wait_covered(tab, *texts):
    tab.wait(IN_STATE, "covered", equals=list(texts))


def wait_readable(tab, text):
    tab.wait("(text) => window.readable(text).length > 0", text)


def readable_frames(tab):
    """How many frames so far showed the word "pathetic", counting two more from now."""
    return tab.run("""async () => {
      await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
      return window.readableFrames;
    }""")


class Observer:
    """One of the extension's own pages, from which a test sees the log and what pages send."""

    def __init__(self, browser):
        self.tab = browser.open_extension_page("popup.html")
        self.tab.run("""() => {
          window.judged = [];
          chrome.runtime.onMessage.addListener(({ name, request }) => {
            if (name === 'judge') window.judged.push(...request.posts);
          });
        }""")

    def judged(self):
        return self.tab.run("() => window.judged")

    def logged(self, *handles):
        return [e for e in ask(self.tab, "entries") if e["message"]["author"]["handle"] in handles]

    def wait_logged(self, handle, *texts):
        eventually(lambda: sorted(entry["text"] for entry in self.logged(handle)), sorted(texts))

    def tell_pages(self, notice):
        """Stands in for the browser's menus and shortcuts, which a test cannot reach."""
        self.tab.run(
            """async (notice) => {
              for (const { id } of await chrome.tabs.query({}))
                chrome.tabs.sendMessage(id, notice).catch(() => {});
            }""",
            notice,
        )


def extension_copy(folder, **manifest_changes):
    """A copy of the Chromium build that a test may alter."""
    shutil.copytree(built_extension("chrome"), folder, dirs_exist_ok=True)
    manifest = folder / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | manifest_changes))
    return folder
