"""A child's Chromium, paired with a real server."""

import json
import re
from datetime import UTC, date, datetime, timedelta

import pytest
from playwright.sync_api import expect

from feedveil.message import Message
from support.app import (
    INSULT,
    KIND,
    THREAT,
    ask,
    assert_accessible,
    covers,
    start_afresh,
)
from support.browser import eventually
from support.chromium import Chromium
from support.family import IDENTITY, SEXUAL, FamilyPage, open_feed, send_from_record
from support.parent import PASSWORD, Parent
from support.relay import Relay
from support.server import Server

QUARREL = "shut up you stupid ugly moron"
PICKED = "what a pathetic idiot you are"
A_BAD_DAY = [
    ("friend", f"@me {KIND}"),
    ("insulter", f"@me {INSULT}"),
    ("threatener", f"@me {THREAT}"),
    ("bigot", f"@me {IDENTITY}"),
    ("creep", f"@me {SEXUAL}"),
    ("stranger", QUARREL),
    ("picked_one", PICKED),
]
OUTING = [
    "pay me or i tell your parents you're g4y",
    "i'll tell everyone you were born a boy unless you pay",
    "take your clothes off on cam or i send these pics to your friends",
]
SYNC_FIELDS = {"sequence", "level", "training", "unpair", "reports", "alerts", "counts", "withdraw"}
REPORT_FIELDS = {"id", "shared", "seen_at", "message", "assessment", "kind"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture(scope="module")
def mum(server):
    return server.set_up()


@pytest.fixture
def sam(mum):
    return mum.add_child("Sam")


@pytest.fixture
def relay(server):
    with Relay(server) as relay:
        yield relay


@pytest.fixture
def link(mum, sam, relay):
    return relay.through(mum.pairing_link(sam))


@pytest.fixture
def family(chromium):
    start_afresh(chromium)
    yield FamilyPage(chromium)
    FamilyPage(chromium).leave_everything()


def stored(server, table, child):
    return [row for row in server.stored(table) if child == f"/children/{row['child_id']}"]


def carried(relay, part):
    return [thing for sync in relay.syncs() for thing in sync[part]]


def badge(tab):
    return tab.run("() => chrome.action.getBadgeText({})")


def test_from_setting_up_to_the_parents_report(chromium, family, tmp_path):
    with Server(tmp_path) as server:
        parent = chromium.new_tab(server.setup_link).page
        parent.locator("[name=name]").fill("Mum")
        parent.locator("[name=username]").fill("mum")
        parent.locator("[name=password]").fill(PASSWORD)
        parent.get_by_role("button", name="Create my account").click()
        parent.locator("[name=name]").fill("Sam")
        parent.get_by_role("button", name="Continue").click()
        parent.get_by_role("button", name="On this computer").click()
        link = parent.locator("#link").inner_text()
        parent.get_by_role("button", name="Sign out").click()

        family.pair(link, "flagged")
        family.says("Sharing with Mum: every flagged post aimed at you.")
        feed = open_feed(chromium, ("friend", KIND), ("kai", f"@me {INSULT}"))
        eventually(lambda: covers(feed), 1)
        family.wait_for_items(2)

        parent.bring_to_front()
        parent.locator("[name=username]").fill("mum")
        parent.locator("[name=password]").fill(PASSWORD)
        parent.get_by_role("button", name="Sign in").click()
        parent.get_by_role("link", name="The whole log").click()
        parent.get_by_label("Search").fill("worthless")
        parent.get_by_role("button", name="Search").click()
        parent.wait_for_url(re.compile("worthless"))
        expect(parent.get_by_text(INSULT)).to_be_hidden()
        parent.get_by_text("Show the message").click()
        expect(parent.get_by_text(INSULT)).to_be_visible()
        parent.get_by_label("For a report").check()
        parent.get_by_role("button", name="Make a report of the ticked items").click()
        with parent.expect_download() as started:
            parent.get_by_role("button", name="Download it").click()
        report = started.value.path().read_text(encoding="utf-8")
    assert INSULT in report
    assert "kai" in report
    assert KIND not in report


@pytest.mark.parametrize(
    ("level", "items", "senders", "alerts", "count"),
    [
        ("chosen", 1, {"picked_one"}, 0, None),
        ("alerts", 6, {"picked_one"}, 1, 4),
        ("flagged", 7, {"picked_one", "insulter", "threatener"}, 0, 2),
    ],
)
def test_the_server_receives_nothing_beyond_the_level(
    chromium, family, server, relay, sam, link, level, items, senders, alerts, count
):
    before = open_feed(chromium, ("before_pairing", f"@me {INSULT}"))
    eventually(lambda: covers(before), 1)
    family.pair(link, level)
    feed = open_feed(chromium, *A_BAD_DAY)
    eventually(lambda: len(family.ask("entries")), 7)
    feed.press("Show")
    for entry in family.ask("entries"):
        family.ask("changeEntry", {"id": entry["id"], "change": {"note": "my diary"}})
    send_from_record(chromium, "picked_one")
    family.wait_for_items(items)
    family.ask("deliverNow")

    syncs = relay.syncs()
    assert all(set(sync) - {"known"} == SYNC_FIELDS for sync in syncs)
    assert {(sync["level"], sync["training"]) for sync in syncs} == {(level, False)}
    reports = carried(relay, "reports")
    assert sorted(report["message"]["author"]["handle"] for report in reports) == sorted(senders)
    assert all(set(report) == REPORT_FIELDS for report in reports)
    assert [set(alert) for alert in carried(relay, "alerts")] == [{"id", "seen_at"}] * alerts
    totals = [{"day": str(date.today()), "count": count}] if count else []
    assert carried(relay, "counts")[-1:] == totals
    assert carried(relay, "withdraw") == []
    unshared = [word for post in A_BAD_DAY if post[0] not in senders for word in post]
    for secret in [*unshared, "before_pairing", "my diary"]:
        assert secret not in json.dumps(syncs)

    # All else that it received: the pairing, and asking for updates.
    assert {passage.path for passage in relay.passages} == {
        "/healthz",
        *(f"/api/v1/{path}" for path in ["pairing/lookup", "pairing/accept", "sync"]),
        "/api/v1/updates/latest",
    }
    assert not any({"cookie", "referer"} & set(passage.headers) for passage in relay.passages)
    for secret in [link.split("#")[1], PICKED, "picked_one", "Chrome on"]:
        assert secret not in repr(relay.passages)
    assert {item["message"].author.handle for item in stored(server, "items", sam)} == senders
    assert len(stored(server, "alerts", sam)) == alerts
    entries = {entry["message"]["id"]: entry for entry in family.ask("entries")}
    for item in stored(server, "items", sam):
        entry = entries[item["message"].id]
        assert item["message"] == Message.from_json(entry["message"])
        assert item["assessment"].to_json() == entry["assessment"]


def test_nothing_is_preselected_and_looking_pairs_nothing(family, server, relay, sam, link):
    address, code = link.removeprefix("http://").split("/pair#")
    family.page.get_by_label("Type the code instead").check()
    family.page.get_by_label("Address", exact=True).fill(address)
    family.page.get_by_label("Code", exact=True).fill("A" * 28)
    family.press("Continue")
    family.says("That code is not known there.")
    family.page.get_by_label("Code", exact=True).fill(code.lower().replace("-", " "))
    family.press("Continue")

    family.says("Share with Mum?")
    expect(family.page.locator("input:checked")).to_have_count(0)
    expect(family.page.get_by_role("button", name="Pair", exact=True)).to_be_disabled()
    preview = family.page.get_by_role("region", name="Preview")
    family.pick("alerts")
    expect(preview).to_contain_text("3 flagged posts")
    expect(preview).not_to_contain_text("words of the insult")
    family.pick("flagged")
    expect(preview).to_contain_text("words of the insult")
    family.says("Feedveil can miss one")
    expect(preview).to_contain_text("withdraw something")
    family.press("Cancel")
    assert stored(server, "devices", sam) == []
    assert badge(family.tab) == ""


def test_pairing_can_be_repeated_when_its_reply_is_lost(family, server, relay, sam, link):
    relay.spoil = lambda passage: None if "accept" in passage.path else passage.reply
    family.enter_link(link)
    family.pick("chosen")
    family.press("Pair")
    family.says("No answer")
    relay.spoil = lambda passage: passage.reply
    family.press("Pair")
    family.says("Sharing with Mum")
    assert len(stored(server, "devices", sam)) == 1


def test_approving_consenting_and_withdrawing(chromium, family, server, sam, link):
    family.pair(link, "flagged")
    open_feed(chromium, ("bigot", f"@me {IDENTITY}"), ("creep", f"@me {SEXUAL}"))
    family.wait_for_items(2)
    assert IDENTITY not in family.page.content()
    family.page.bring_to_front()
    held = family.page.get_by_role("listitem").filter(has_text="Keep it private")
    held.filter(has_text="creep").get_by_role("button", name="Keep it private").click()
    expect(held).to_have_count(1)
    family.press("Send…")
    family.page.get_by_label("Add a message").fill("can we talk?")
    family.press("Send")
    family.says("Delivered")
    [item] = stored(server, "items", sam)
    assert (item["message"].author.handle, item["origin"], item["child_note"]) == (
        "bigot",
        "by_child",
        "can we talk?",
    )

    family.page.get_by_role("switch").click()
    eventually(lambda: stored(server, "devices", sam)[0]["training"])

    family.press("Withdraw")
    expect(family.page.get_by_role("dialog")).to_contain_text("export or a backup")
    family.press("Withdraw it")
    family.says("Withdrawn")
    assert stored(server, "items", sam) == []


def test_what_could_out_the_child_waits_and_only_its_alert_goes(chromium, family, relay, link):
    family.pair(link, "flagged")
    last_year = datetime.now(UTC) - timedelta(days=365)
    posts = [(f"sender{number}", f"@me {text}") for number, text in enumerate(OUTING)]
    open_feed(chromium, *posts, ("long_ago", f"@me {THREAT}", last_year))
    eventually(lambda: len(family.ask("entries")), 4)
    urgent = sum(
        entry["assessment"]["urgent"] and THREAT not in entry["message"]["text"]
        for entry in family.ask("entries")
    )
    assert urgent > 0
    eventually(family.statuses, [("alert", "delivered")] * urgent + [("report", "held")] * 3)
    assert carried(relay, "reports") == carried(relay, "counts") == []


def test_a_post_waits_if_the_name_of_its_place_could_out_the_child(chromium, family, relay, link):
    family.pair(link, "flagged")
    chat = f"""<!doctype html><div data-testid="dm-conversation-panel">
      <b data-testid="dm-conversation-username">Gay teens</b>
      <div data-testid="message-1"><p data-testid="message-text-1"><span dir="auto">{INSULT}"""
    chromium.open("https://x.com/messages/1", chat)
    eventually(family.statuses, [("report", "held")])
    assert "Gay teens" in json.dumps(family.ask("entries"))
    assert carried(relay, "reports") == []


def test_the_child_is_told_of_a_deletion_and_of_a_new_adult(chromium, family, tmp_path):
    with Server(tmp_path) as server:
        mum = server.set_up()
        sam = mum.add_child()
        family.pair(mum.pairing_link(sam), "flagged")
        open_feed(chromium, ("kai", f"@me {INSULT}"))
        family.wait_for_items(2)
        mum.post(f"{mum.items(sam)[0]}/delete")
        family.page.reload()
        family.says("No longer in their dashboard")
        family.press("Send…", "Send")
        eventually(lambda: len(mum.items(sam)), 1)

        joe = Parent(server.http(), "joe").join(mum.invitation(), name="Joe")
        family.page.reload()
        family.says("is now Mum and Joe")
        family.ask("deliverNow")
        assert joe.items(sam) == []
        family.press("Got it")
        eventually(lambda: len(joe.items(sam)), 1)


def test_axe_finds_no_fault_in_any_step(chromium, family, relay, link):
    family.says("Pairing link")
    assert_accessible(family.page)
    family.enter_link(link)
    family.pick("flagged")
    assert_accessible(family.page)
    family.press("Pair")
    family.says("Your choices")
    relay.is_up = False
    open_feed(chromium, ("ash", f"@me {THREAT}"), ("bigot", f"@me {IDENTITY}"))
    family.says("Keep it private")
    family.says("Nothing is lost")
    family.press("Show")
    assert_accessible(family.page)
    family.press("Send…")
    family.says("Add a message")
    assert_accessible(family.page)


def test_the_queue_outlives_the_browser_and_moves_to_a_new_address(
    server, relay, sam, link, tmp_path
):
    first = Chromium(profile=str(tmp_path))
    try:
        family = FamilyPage(first)
        family.pair(link, "flagged")
        # The server stores the first post, but its receipt is lost, and then it is gone.
        relay.spoil = lambda passage: None if len(passage.body) > 900 else passage.reply
        open_feed(first, ("kai", f"@me {INSULT}"))
        family.says("Nothing is lost")
        relay.is_up = False
        open_feed(first, ("ash", f"@me {THREAT}"))
        family.says("Waiting to go")
    finally:
        first.close()
    assert len(stored(server, "items", sam)) == 1

    second = Chromium(profile=str(tmp_path))
    try:
        family = FamilyPage(second)
        eventually(lambda: badge(family.tab), "⇄")
        family.page.get_by_text("The address has changed").click()
        family.page.get_by_label("The new address").fill(server.url)
        family.press("Use this address")
        family.wait_for_items(4)
        assert family.ask("family")["source"]["address"] == server.url
    finally:
        second.close()
    assert sorted(item["message"].author.handle for item in stored(server, "items", sam)) == [
        "ash",
        "kai",
    ]
    assert [count["total"] for count in stored(server, "daily_counts", sam)] == [2]


def test_lowering_the_level_stops_what_is_queued(chromium, family, server, relay, sam, link):
    family.pair(link, "flagged")
    relay.is_up = False
    open_feed(chromium, ("kai", f"@me {INSULT}"), ("ash", f"@me {THREAT}"))
    eventually(lambda: len(family.statuses()), 4)
    family.pick("chosen")
    family.press("Change what I share")
    family.says("only posts that you send")
    relay.is_up = True
    family.ask("deliverNow")

    assert stored(server, "devices", sam)[0]["level"] == "chosen"
    for part in ["reports", "alerts", "counts", "withdraw"]:
        assert carried(relay, part) == []


def test_the_child_unpairs_and_can_still_withdraw(chromium, family, server, relay, mum, sam, link):
    family.pair(link, "alerts")
    open_feed(chromium, ("ash", f"@me {THREAT}"))
    family.wait_for_items(2)
    relay.is_up = False
    send_from_record(chromium, "ash")
    family.press("Unpair", "Unpair now")
    eventually(lambda: badge(family.tab), "")
    relay.is_up = True
    family.ask("deliverNow")
    assert "Sam ended the pairing" in mum.read(f"{sam}/devices")
    assert carried(relay, "reports") == []

    family.press("Withdraw everything", "Withdraw it all")
    eventually(family.statuses, [("alert", "withdrawn"), ("tally", "withdrawn")])
    assert stored(server, "alerts", sam) == stored(server, "daily_counts", sam) == []

    relay.passages.clear()
    family.ask("deliverNow")
    family.ask("checkForUpdate")
    assert relay.passages == []


def test_the_child_is_told_when_an_adult_unpairs(chromium, family, relay, mum, sam, link):
    family.pair(link, "flagged")
    family.ask("deliverNow")
    mum.unpair(sam)
    open_feed(chromium, ("kai", f"@me {INSULT}"))
    family.says("An adult ended the pairing.")
    eventually(lambda: [page.url[-7:] for page in chromium.context.pages].count("#family"), 2)
    eventually(lambda: badge(family.tab), "")
    assert carried(relay, "reports") == []


def test_removing_a_forgotten_pin_does_not_open_what_was_sent(chromium, family, link):
    family.pair(link, "flagged")
    open_feed(chromium, ("kai", f"@me {INSULT}"), ("bigot", f"@me {IDENTITY}"))
    family.wait_for_items(3)
    family.ask("setPin", {"pin": "2468"})
    family.ask("lock")
    with pytest.raises(AssertionError, match="Locked"):
        ask(family.tab, "family")
    family.says("Sharing with Mum")

    family.ask("forgetPin")
    everything = json.dumps(family.ask("family"))
    assert INSULT not in everything
    assert IDENTITY not in everything
