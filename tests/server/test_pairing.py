import re
from datetime import timedelta
from pathlib import Path

import pytest
from joserfc import jwe
from sqlalchemy import update

from feedveil_server.storage.columns import now
from feedveil_server.storage.models import PairingCode
from support.device import Device, Pairing, report
from support.parent import Parent


@pytest.fixture
def link(parent, child):
    return parent.pairing_link(child)


def test_the_secret_is_in_the_fragment_and_is_not_stored(site, link):
    assert re.fullmatch(r"http://127.0.0.1:8470/pair#(-?[0-9A-HJKMNP-TV-Z]{4}){7}", link)
    assert link.partition("#")[2].replace("-", "") not in str(site.everything())


def test_the_documented_example_derives_the_documented_values():
    page = (Path(__file__).parents[2] / "docs/api.md").read_text()
    pairing = Pairing(None, re.search(r"http\S+/pair#\S+", page)[0])
    assert f"`{pairing.id}`" in page
    assert f"`{pairing.key.raw_value.hex()}`" in page


def test_a_look_up_says_who_is_asking_and_pairs_nothing(site, link):
    reply = Pairing(site.http(), link).look_up()
    assert (reply["child"], reply["adults"], reply["retention_days"]) == ("Sam", ["Mum"], 365)
    assert site.stored("devices") == []
    assert Pairing(site.http(), link).accept()["status"] == 200


def test_the_dashboard_shows_the_level_that_the_child_chose(site, parent, child, link):
    Device(site.http(), link, level="chosen")
    assert "Only posts that Sam chooses to send" in parent.read(child)


def test_a_link_works_once(site, link):
    Device(site.http(), link)
    second = Pairing(site.http(), link)
    assert second.accept()["error"] == second.look_up()["error"] == "code_used"
    assert len(site.stored("devices")) == 1


def test_a_lost_reply_can_be_asked_for_again(site, link):
    pairing = Pairing(site.http(), link)
    replies = [pairing.accept(), pairing.accept()]
    keys = {jwe.decrypt_compact(r["device_key"], pairing.private_key).plaintext for r in replies}
    assert keys == {site.stored("devices")[0]["key"]}
    assert replies[0]["device_id"] == replies[1]["device_id"]


def test_a_link_expires(site, link):
    site.execute(update(PairingCode).values(expires_at=now() - timedelta(seconds=1)))
    reply = Pairing(site.http(), link).accept()
    assert (reply["status"], reply["error"], reply["sealed"]) == (410, "code_expired", True)


def test_a_mistyped_code_is_unknown(site, link):
    mistyped = link[:-1] + ("A" if link[-1] != "A" else "B")
    assert Pairing(site.http(), mistyped).look_up()["error"] == "unknown_key"


def test_a_public_key_off_the_curve_does_not_use_up_the_link(site, link):
    pairing = Pairing(site.http(), link)
    key = {"kty": "EC", "crv": "P-256", "x": "A" * 43, "y": "A" * 43}
    assert pairing.accept(public_key=key)["error"] == "invalid"
    assert pairing.accept()["status"] == 200


def test_the_parent_is_told_when_the_child_unpairs(site, parent, child, device):
    reply = device.sync(unpair=True, reports=[report()])
    assert (reply["paired"], reply["ended_by"], reply["stored"]) == (False, "child", [])
    assert "Sam ended the pairing just now" in parent.read(child)
    assert device.sync(reports=[report()])["paired"] is False
    assert site.stored("items") == []


def test_the_child_is_told_when_the_parent_unpairs(site, parent, child, device):
    earlier = report()
    device.share(earlier)
    parent.unpair(child)
    reply = device.sync(reports=[report()])
    assert (reply["paired"], reply["ended_by"], reply["adults"]) == (False, "adult", [])
    assert len(site.stored("items")) == 1
    assert device.sync(withdraw=[earlier["id"]])["withdrawn"] == [earlier["id"]]
    assert site.stored("items") == []


def test_the_child_learns_of_a_second_adult(site, parent, device):
    Parent(site.http(), "joe").join(parent.invitation(), name="Uncle Joe")
    assert device.sync()["adults"] == ["Mum", "Uncle Joe"]


def test_a_device_carries_on_at_a_new_address(site, device):
    queued = report()
    device.http = site.another_worker(port=9000).http("http://new-name.test:9000", "192.0.2.7")
    device.share(queued)
    assert site.stored("deliveries")[0]["report_id"] == queued["id"]
