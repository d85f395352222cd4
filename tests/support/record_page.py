"""The page "My record", filled with made-up entries."""

import csv
import json
from uuid import uuid4

from playwright.sync_api import expect

from support.app import ask

MOST_AT_ONCE = 500
# As one string, since Playwright is slow to pass many small objects.
IMPORT = "(json) => chrome.runtime.sendMessage({name: 'importEntries', request: JSON.parse(json)})"
# Writes more rows like the one that is there, since a large record takes minutes to import.
FILL = """async (json) => {
    const done = (request) => new Promise((resolve) => {
        request.onsuccess = () => resolve(request.result);
    });
    const db = await done(indexedDB.open("feedveil"));
    const store = (name, mode) => db.transaction(name, mode).objectStore(name);
    const { seal } = await done(store("keys").get("keys"));
    const listed = (await chrome.runtime.sendMessage({ name: "entries" })).value;
    const like = listed.find((entry) => entry.saved);
    const row = await done(store("entries").get(like.id));
    const rows = await Promise.all(JSON.parse(json).map(async ({ message, assessment }) => {
        const [id, iv] = [crypto.randomUUID(), crypto.getRandomValues(new Uint8Array(12))];
        const entry = { ...like, id, message, assessment };
        const plain = new TextEncoder().encode(JSON.stringify(entry));
        const data = await crypto.subtle.encrypt({ name: "AES-GCM", iv }, seal, plain);
        return { ...row, id, keys: [id], since: Date.parse(message.time.at), sealed: { iv, data } };
    }));
    const entries = store("entries", "readwrite");
    for (const each of rows) entries.put(each);
    await new Promise((resolve) => entries.transaction.addEventListener("complete", resolve));
    db.close();
}"""


def fill_record(tab, exhibits):
    add_to_record(tab, exhibits[-1:])
    tab.run(FILL, json.dumps(exhibits[:-1]))


def add_to_record(tab, exhibits, **more):
    """As imports, which are the one way in that takes any message."""
    imports = [
        {
            "message": _as_import(each["message"]),
            "assessment": each["assessment"],
            "change": {"note": each.get("note", "")},
            "neighbours": each.get("neighbours", {"before": [], "after": []}),
        }
        for each in exhibits
    ]
    batches = [imports[n : n + MOST_AT_ONCE] for n in range(0, len(imports), MOST_AT_ONCE)]
    replies = [tab.run(IMPORT, json.dumps({"imports": batch, **more})) for batch in batches]
    assert [reply["error"] for reply in replies if "error" in reply] == []
    return [entry for reply in replies for entry in reply["value"]["ids"]]


def _as_import(message):
    origin = message["origin"].replace("page", "import")
    return {**message, "id": message["id"] or str(uuid4()), "origin": origin}


class RecordPage:
    def __init__(self, chromium, folder):
        self.tab = chromium.open_extension_page("app.html#record")
        self.page, self.folder = self.tab.page, folder
        self.cards = self.page.get_by_role("listitem")

    def card(self, sender):
        return self.cards.filter(has=self.page.get_by_text(sender, exact=True))

    def details(self, sender):
        self.card(sender).locator("summary").click()
        return self.card(sender)

    def tick(self, sender):
        self.card(sender).get_by_role("checkbox").first.check()

    def search(self, words):
        self.page.get_by_role("searchbox").fill(words)

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).last.click()

    def lists(self, *senders):
        expect(self.cards.locator("b")).to_have_text(senders)

    def says(self, words):
        expect(self.page.locator("main")).to_contain_text(words)

    def stored(self, sender):
        entries = ask(self.tab, "entries")
        return next((e for e in entries if e["message"]["author"]["name"] == sender), {})

    def download(self, button):
        with self.page.expect_download() as started:
            self.press(button)
        path = self.folder / started.value.suggested_filename
        started.value.save_as(path)
        return path

    def report(self):
        return self.download("Download the report").read_text("utf-8")

    def spreadsheet(self):
        with self.download("Download a spreadsheet").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))
