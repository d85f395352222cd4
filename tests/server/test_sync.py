import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from feedveil_server.storage.columns import now
from support.device import Device, ago, alert, report, whole

ENTRIES = {
    "sent": report(shared="by_child", note="it was in the group chat"),
    "sent though unflagged": report(shared="by_child", category=None, aimed=False, score=None),
    "approved": report(shared="by_child", category="identity"),
    "automatic": report(),
    "automatic identity": report(category="identity"),
    "automatic sexual": report(category="sexual"),
    "automatic unflagged": report(category=None),
    "automatic quarrel": report(aimed=False),
    "automatic with a note": report(note="private"),
    "whole": whole(),
    "whole and sensitive": whole(assessment={"sensitive": True}),
    "whole blackmail": whole(assessment={"category": "blackmail"}),
    "whole, corrected to sexual": whole(kind="sexual"),
    "whole import": whole(message={"origin": "import"}),
}
ALWAYS = {"sent", "sent though unflagged", "approved"}


@pytest.mark.parametrize(
    ("level", "allowed", "alerts"),
    [("chosen", ALWAYS, 0), ("alerts", ALWAYS, 1), ("flagged", {*ALWAYS, "automatic", "whole"}, 1)],
)
def test_nothing_beyond_the_level_is_stored(site, device, level, allowed, alerts):
    device.level = level
    reply = device.sync(reports=list(ENTRIES.values()), alerts=[alert()])
    assert {row["report_id"] for row in site.stored("deliveries")} == {
        ENTRIES[name]["id"] for name in allowed
    }
    assert len(site.stored("alerts")) == alerts
    assert len(reply["stored"]) == len(allowed) + alerts
    assert len(reply["stored"]) + len(reply["rejected"]) == len(ENTRIES) + 1


@pytest.mark.parametrize("field", ["text", "site", "sender", "category"])
def test_an_alert_cannot_carry_details(site, device, field):
    reply = device.sync(alerts=[alert(**{field: "threat"})])
    assert reply["rejected"][0]["reason"].startswith(field)
    assert site.stored("alerts") == []


def test_counts_replace_and_can_be_withdrawn(site, device):
    for count in (2, 5, 5):
        device.sync(
            counts=[{"day": "2027-01-01", "count": count}, {"day": "2027-01-02", "count": 1}]
        )
    assert [row["total"] for row in site.stored("daily_counts")] == [5, 1]
    device.level = "chosen"
    assert device.sync(counts=[{"day": "2027-01-01", "count": 9}])["error"] == "invalid"
    device.sync(withdraw=["2027-01-02"])
    assert [row["total"] for row in site.stored("daily_counts")] == [5]


def test_the_documented_request_is_accepted(device):
    page = (Path(__file__).parents[2] / "docs/api.md").read_text()
    reply = device.send(
        "sync", json.loads(re.search(r'```json\n({"sequence".*?)```', page, re.S)[1])
    )
    assert (len(reply["stored"]), len(reply["withdrawn"]), reply["rejected"]) == (2, 1, [])


def test_a_retry_is_acknowledged_and_stored_once(site, device):
    post, warning = report(), alert()
    for _ in range(2):
        reply = device.sync(reports=[post, post], alerts=[warning, warning])
        assert reply["stored"] == [post["id"], warning["id"]]
    assert len(site.stored("items")) == len(site.stored("alerts")) == 1


def test_a_report_that_an_adult_deleted_stays_deleted_if_its_receipt_was_lost(
    site, parent, child, device
):
    post, later = report("deleted"), report("later")
    device.share(post)
    parent.post(f"{parent.items(child)[0]}/delete").raise_for_status()
    device.share(post, later)
    assert [row["message"].text for row in site.stored("items")] == ["later"]
    parent.post(f"/settings{child}/delete", password=parent.password)
    assert site.stored("deliveries") == []


def test_a_day_counted_twice_in_one_request_keeps_the_later_count(site, device):
    device.sync(counts=[{"day": "2027-01-01", "count": count} for count in (2, 3)])
    assert [row["total"] for row in site.stored("daily_counts")] == [3]


def test_racing_retries_on_two_workers_store_once(site, device):
    posts = [report() for _ in range(50)]
    clients = [site.http(), site.another_worker().http()] * 4
    tokens = [device.seal(device.message(reports=posts)) for _ in clients]
    with ThreadPoolExecutor(8) as pool:
        replies = pool.map(
            lambda http, token: http.post("/api/v1/sync", content=token), clients, tokens
        )
    assert {200} <= {reply.status_code for reply in replies} <= {200, 409}
    assert len(site.stored("items")) == 50


def test_an_invalid_report_does_not_block_the_rest(device):
    good, bad = report(), report(link="javascript:alert(1)")
    reply = device.sync(reports=[bad, good])
    assert reply["stored"] == [good["id"]]
    assert reply["rejected"] == [
        {"id": bad["id"], "reason": "link: Must start with http:// or https://"}
    ]


def test_text_is_kept_exactly_except_what_no_database_can_hold(site, device):
    device.share(report(" 👩‍👧 '); DROP TABLE items;--\r\n\u202e\0\ud83d", sender=None))
    [row] = site.stored("items")
    assert row["message"].text == " 👩‍👧 '); DROP TABLE items;--\r\n\u202e\ufffd\ufffd"


def test_a_fast_clock_cannot_date_a_post_in_the_future(site, device):
    device.share(report(seen_at=ago(days=-400)))
    assert site.stored("items")[0]["seen_at"] <= now()


def test_withdrawing_takes_the_notes_too(site, parent, child, device):
    post, warning = report(), alert()
    device.sync(reports=[post], alerts=[warning])
    parent.post(parent.items(child)[0], text="spoke to the school")
    assert len(site.stored("notes")) == 1
    ids = [post["id"], warning["id"], "never-sent"]
    assert device.sync(withdraw=ids)["withdrawn"] == ids
    for table in ("items", "notes", "alerts"):
        assert site.stored(table) == []


def test_a_device_reaches_only_its_own_reports(site, parent, child, device):
    post = report()
    device.share(post)
    sibling = parent.add_child("Robin")
    other = Device(site.http(), parent.pairing_link(sibling))
    other.sync(withdraw=[post["id"]])
    other.share({**post, "text": "another post, the same id"})
    assert "nobody wants you" in parent.read(f"{child}/log")
    assert "nobody wants you" not in parent.read(f"{sibling}/log")
    assert "another post" not in parent.read(f"{child}/log")
    [item] = parent.items(child)
    assert parent.get(item.replace(child, sibling)).status_code == 404
