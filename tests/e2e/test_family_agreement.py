"""Whatever the child and the parent do, their screens agree once they have been in touch.

Each seed is a random day in a real browser, with the real server behind a network that comes and
goes. FEEDVEIL_SEEDS=100 tries more of them.
"""

import os
import random
import re
from collections import Counter
from contextlib import closing

import pytest
from argon2 import PasswordHasher

from feedveil_server.family import accounts
from feedveil_server.storage.database import open_database
from support.app import INSULT, THREAT, start_afresh
from support.browser import eventually
from support.family import IDENTITY, FamilyPage, open_feed
from support.relay import Relay
from support.site import Site

STEPS = {
    **{"see": 3, "send": 5, "withdraw": 5, "choose_level": 1, "unpair": 1, "pair": 3},
    **{"delete": 2, "be_unpaired": 1, "back_up": 3, "restore": 3},
    **{"lose_the_network": 2, "lose_replies": 1, "compare": 3},
}
MOST_POSTS = 6
SENDER = re.compile(r"sender\d+")


class Day:
    def __init__(self, seed, chromium, site, relay, folder):
        self.chance = random.Random(seed)
        self.chromium, self.site, self.relay, self.folder = chromium, site, relay, folder
        self.family = FamilyPage(chromium)
        self.parent = site.new_family("mum", host=True)
        self.child = self.parent.add_child()
        self.backups = []
        self.seen = 0
        # Senders whose post the child took back, and has not sent since.
        self.withdrawn = set()

    def pairings(self):
        return self.family.ask("family")["pairings"]

    def live(self):
        return next(
            ({"deviceId": p["deviceId"]} for p in self.pairings() if not p["endedBy"]), None
        )

    def pick(self, things):
        return self.chance.choice(things) if things else None

    def reports(self):
        items = [item for item in self.family.ask("family")["items"] if item.get("report")]
        return [(item["report"]["message"]["author"]["handle"], item) for item in items]

    def see(self):
        if self.seen < MOST_POSTS:
            texts = [self.chance.choice([INSULT, INSULT, THREAT, IDENTITY]) for _ in range(2)]
            posts = [(f"sender{self.seen + n}", f"@me {text}") for n, text in enumerate(texts)]
            self.seen += len(posts)
            feed = open_feed(self.chromium, *posts)
            eventually(lambda: len(self.family.ask("entries")), self.seen)
            feed.close()

    def send(self):
        entries = {
            entry["message"]["author"]["handle"]: entry for entry in self.family.ask("entries")
        }
        if self.live() and (sender := self.pick(sorted(entries))):
            self.family.ask("send", {"entryId": entries[sender]["id"], "message": ""})
            self.withdrawn.discard(sender)

    def withdraw(self):
        reports = self.reports()
        if sender := self.pick(sorted({name for name, _ in reports})):
            self.family.ask("takeBack", {"ids": [it["id"] for by, it in reports if by == sender]})
            self.withdrawn.add(sender)

    def choose_level(self):
        if live := self.live():
            self.family.ask(
                "chooseLevel", {**live, "level": self.pick(["chosen", "alerts", "flagged"])}
            )

    def unpair(self):
        if live := self.live():
            self.family.ask("unpair", live)

    def pair(self):
        if not self.live():
            self.connect()
            code = self.parent.pairing_link(self.child).partition("#")[2].replace("-", "")
            terms = {"deviceName": "Laptop", "level": "flagged", "training": False}
            self.family.ask(
                "pair", {"link": {"address": self.relay.url, "code": code}, "terms": terms}
            )

    def delete(self):
        if item := self.pick(self.parent.items(self.child)):
            self.parent.post(f"{item}/delete")

    def be_unpaired(self):
        if "/unpair" in self.parent.get(f"{self.child}/devices").text:
            self.parent.unpair(self.child)

    def back_up(self):
        self.backups.append(self.folder / f"backup-{len(self.backups)}")
        assert self.site.run("backup", self.backups[-1]).exit_code == 0

    def restore(self):
        if backup := self.pick(self.backups):
            assert self.site.run("restore", backup, "--replace").exit_code == 0
            self.parent.sign_in()
            assert not self.withdrawn & set(self.on_the_dashboard())

    def lose_the_network(self):
        self.relay.is_up = False

    def lose_replies(self):
        self.relay.spoil = lambda passage: None if len(passage.body) > 560 else passage.reply

    def connect(self):
        self.relay.is_up, self.relay.spoil = True, lambda passage: passage.reply

    def get_in_touch(self):
        self.connect()
        known = {device["id"] for device in self.site.stored("devices")}
        for pairing in self.pairings():
            device = {"deviceId": pairing["deviceId"]}
            if pairing["deviceId"] in known:
                self.family.ask("checkPairing", device)
            else:  # It was paired after the backup, and both screens say to pair again.
                self.family.ask("deliverNow")
                assert "must be paired again" in self.parent.read(f"{self.child}/history")
                self.family.ask("checkPairing", device)
                self.family.says("unpair and pair again")
                self.family.ask("unpair", device)
                self.family.ask("forgetPairing", device)
        eventually(lambda: self.family.ask("deliverNow") or self.is_quiet())

    def is_quiet(self):
        return not any(each["isContactDue"] or each["trouble"] for each in self.pairings())

    def on_the_dashboard(self):
        page = self.parent.get(f"{self.child}/log").text
        return sorted(SENDER.search(card)[0] for card in page.split("<article")[1:])

    def on_the_childs_page(self):
        rows = self.family.page.locator("ul.shared > li").all_inner_texts()
        return sorted({m[0] for row in rows if "Delivered" in row and (m := SENDER.search(row))})

    def compare(self):
        self.get_in_touch()
        self.family.page.bring_to_front()
        dashboard = self.on_the_dashboard()
        eventually(self.on_the_childs_page, dashboard)
        assert not self.withdrawn & set(dashboard)
        assert "because a backup" not in self.parent.read(self.child)

        items = self.family.ask("family")["items"]
        assert not {item["status"] for item in items} & {"queued", "sent", "withdrawing"}
        delivered = [item for item in items if item["status"] == "delivered"]
        assert {item["id"] for item in delivered if item["kind"] == "alert"} == {
            alert["report_id"] for alert in self.site.stored("alerts")
        }
        assert Counter((it["deviceId"], it["day"]) for it in delivered if "day" in it) == {
            (row["device_id"], str(row["day"])): row["total"]
            for row in self.site.stored("daily_counts")
        }
        assert {p["deviceId"]: p["level"] for p in self.pairings() if not p["endedBy"]} == {
            row["id"]: row["level"] for row in self.site.stored("devices") if not row["ended_at"]
        }


@pytest.fixture
def day(request, chromium, tmp_path, monkeypatch):
    monkeypatch.setattr(accounts, "hasher", PasswordHasher(1, 8, 1))
    start_afresh(chromium)
    with closing(open_database(tmp_path / "data")) as database:
        site = Site(database, tmp_path / "data")
        with Relay(site) as relay:
            yield Day(getattr(request, "param", 0), chromium, site, relay, tmp_path)
            FamilyPage(chromium).leave_everything()


@pytest.mark.parametrize("day", range(int(os.environ.get("FEEDVEIL_SEEDS", 4))), indirect=True)
def test_the_two_screens_agree_after_any_day(day):
    steps = day.chance.choices(list(STEPS), list(STEPS.values()), k=30)
    for step in ["pair", "see", "back_up", *steps, "compare"]:
        print(step)
        getattr(day, step)()


def test_a_restore_neither_revives_a_withdrawn_post_nor_loses_a_later_one(day):
    for step in (day.pair, day.see, day.send, day.compare, day.back_up):
        step()
    day.family.ask("takeBack", {"ids": [item["id"] for _, item in day.reports()]})
    day.withdrawn = {"sender0", "sender1"}
    day.see()
    for entry in day.family.ask("entries")[:2]:
        day.family.ask("send", {"entryId": entry["id"], "message": ""})
    for step in (day.compare, day.lose_the_network, day.restore):
        step()
    assert day.on_the_dashboard() == []
    day.compare()
    assert day.on_the_dashboard() == ["sender2", "sender3"]
