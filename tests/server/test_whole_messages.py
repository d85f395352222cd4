"""A message and its assessment arrive whole, and count once."""

import re

import pytest
import wire_types

from feedveil.message import Assessment, Message
from support.device import Device, again, ago, alert, report, threat, whole
from support.parent import words

URGENT = {"category": "threat", "urgent": True}


@pytest.fixture
def second(site, parent, child):
    return Device(site.http(), parent.pairing_link(child))


def test_the_extensions_types_are_the_servers():
    assert wire_types.TARGET.read_text("utf-8") == wire_types.typescript(), "Run `make wire-types`."


def test_they_are_stored_whole(site, parent, child, device):
    time = {"at": "2026-12-14T00:00:00+13:00", "precision": "day", "stated": True}
    post = whole("you = 🐷", message={"time": time}, shared="by_child", kind="insult")
    device.share(post)
    [row] = site.stored("items")
    assert row["message"] == Message.from_json(post["message"])
    assert row["message"].to_json() == post["message"]
    assert row["assessment"] == Assessment.from_json(post["assessment"])
    page = parent.read(parent.items(child)[0])
    # A bare date is the same date in the family's zone.
    assert re.search(r"Insults Mon 14 Dec( 2026)? Kai on Discord, in Year 9", page)


def test_a_sender_is_matched_by_id_and_shown_by_name(parent, child, device):
    number = "810000000000000001"
    device.share(whole(author={"id": None}), report(site="Discord", sender=number))
    device.share(whole(author={"id": number}))
    device.share(whole(author={"id": number, "name": "Kai 🎮"}), whole(author={"id": "2"}))
    senders = parent.read(f"{child}/senders")
    assert re.findall(r"(Kai.*?) on Discord .*? (\d) post", senders) == [
        ("Kai 🎮", "4"),
        ("Kai", "1"),
    ]
    for tab in ("", "/log", "/senders", "/patterns"):
        assert number not in parent.read(child + tab)
    assert len(parent.items(child, sender=f"id:{number}", site="Discord")) == 4


def test_one_post_from_two_browsers_counts_once_and_a_repeat_counts_again(
    parent, child, device, second
):
    post = whole()
    device.share(post, whole())
    second.share(again(post, seen_at=ago(minutes=1)))
    assert len(parent.items(child)) == 2
    assert "2 posts" in parent.read(f"{child}/senders")


def test_two_browsers_counts_are_not_added_up(parent, child, device, second):
    for browser, count in ((device, 3), (second, 2)):
        browser.sync(counts=[{"day": ago(days=1)[:10], "count": count}])
    assert "Flagged automatically: 3" in parent.read(child)


def test_one_browsers_look_alike_reports_are_never_merged(parent, child, device):
    post = report()
    device.share(post, again(post))
    device.share(again(post))
    assert len(parent.items(child)) == 3


@pytest.mark.parametrize("make", [whole, report])
def test_a_post_sent_again_after_pairing_again_keeps_its_notes(site, parent, child, device, make):
    post = make()
    device.share(post)
    parent.post(parent.items(child)[0], text="rang the school")
    device.sync(unpair=True)
    Device(site.http(), parent.pairing_link(child)).share(
        again(post, shared="by_child", note="look")
    )
    [item] = parent.items(child)
    assert re.search("chose to send you this.*look.*rang the school", parent.read(item))


def test_a_withdrawal_in_one_browser_reaches_the_others(site, parent, child, device, second):
    post = whole()
    copy, late = again(post), again(post)
    device.share(post)
    second.share(copy)
    device.sync(withdraw=[post["id"]])
    third = Device(site.http(), parent.pairing_link(child))
    third.share(late)
    assert parent.items(child) == []
    assert second.tell()["inventory"]["withdrawn"] == [copy["id"]]
    assert third.tell()["inventory"]["withdrawn"] == [late["id"]]


def test_a_preview_gains_its_details_and_a_message_keeps_its_words(site, parent, child, device):
    full = whole("nobody wants you here, ever")
    preview = {**full, "message": {**full["message"], "text": "nobody…", "id": None, "time": None}}
    for post in (preview, full, {**full, "message": {**full["message"], "text": "hello"}}):
        assert device.tell(reports=[post])["stored"] == [full["id"]]
    assert [row["message"] for row in site.stored("items")] == [Message.from_json(full["message"])]
    assert len(parent.items(child, words="ever")) == 1


def test_an_approved_post_takes_its_alerts_place(parent, child, device):
    when = ago(seconds=-30)  # The child's clock is fast.
    post = whole(assessment=URGENT, shared="by_child", seen_at=when)
    another = whole(assessment=URGENT, seen_at=when)
    device.sync(alerts=[alert(seen_at=when), alert(seen_at=when)], reports=[another])
    device.share(post)
    assert "Urgent 1 alert " in parent.read(child)
    device.sync(withdraw=[post["id"]])
    assert "Urgent 2 alerts" in parent.read(child)


def test_an_old_post_is_listed_under_its_own_date(parent, child, device):
    time = {"at": "2020-03-01T10:00:00Z", "precision": "year", "stated": False}
    device.share(whole(message={"time": time}), report(), threat(posted_at="2021-06-01T10:00:00Z"))
    log = parent.read(f"{child}/log")
    assert re.search("First seen .* Tue 1 Jun 2021 .* About 2020", log)
    assert "Shutting people out: 1" in words(parent.get(child))
