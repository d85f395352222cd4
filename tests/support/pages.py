"""Small pages for the content script, and ways to see what it made of them."""

import json
import shutil
from itertools import count

from browsers import EXTENSION_SOURCE, built_extension

from support.app import ask
from support.browser import eventually

DEMO = "http://feedveil-demo.localhost/"
# Unlike support.app.INSULT it lacks the word that the frame probe looks for.
OTHER_INSULT = "shut up you stupid ugly idiot"

# Counted, not random: the model reads digits as letters, and some numbers spell an insult.
_NUMBERS = count(22_000)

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
    return f"user_{next(_NUMBERS)}"


def unique(text):
    """The browser is shared, and its record keeps a message once."""
    return f"{text} {next(_NUMBERS)}"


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
    """One of the extension's own pages, from which a test sees the record and what pages send."""

    def __init__(self, browser):
        self.tab = browser.open_extension_page("popup.html")
        self.tab.run("""() => {
          window.sent = [];
          chrome.runtime.onMessage.addListener(({ name, request }) => {
            if (name === 'glance' || name === 'judge') window.sent.push(...request.sightings);
          });
        }""")

    def sent(self):
        """Every text that a page has sent, as a flat set of facts."""
        return [_flat(sighting) for sighting in self.tab.run("() => window.sent")]

    def judged(self):
        """The messages and copies among those, each as it was last sent."""
        posts = [post for post in self.sent() if post["role"] != "text"]
        return list({(post["text"], post["id"]): post for post in posts}.values())

    def logged(self, *people):
        """The record's entries by any of these handles or names."""
        entries = [entry | _flat(entry) for entry in ask(self.tab, "entries")]
        return [entry for entry in entries if {entry["handle"], entry["name"]} & set(people)]

    def logged_with(self, words):
        entries = [entry | _flat(entry) for entry in ask(self.tab, "entries")]
        return [entry for entry in entries if words in entry["text"]]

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


def _flat(holder):
    message = holder["message"]
    author, chat, time = message["author"], message["conversation"], message["time"] or {}
    return {
        **{key: message[key] for key in ("text", "id", "aimed")},
        **{"authorId": author["id"], "handle": author["handle"], "name": author["name"]},
        **{"chat": chat["id"], "title": chat["title"], "address": chat["address"]},
        **{"at": time.get("at"), "precision": time.get("precision")},
        **{"role": holder.get("role"), "maybeMine": holder.get("maybeMine", False)},
    }


def extension_copy(folder, **manifest_changes):
    """A copy of the Chromium build that a test may alter."""
    shutil.copytree(built_extension("chrome"), folder, dirs_exist_ok=True)
    manifest = folder / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | manifest_changes))
    return folder
