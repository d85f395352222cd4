import pytest

from feedveil_server.family import pairing, space
from support.device import Device, Pairing, alert, report, threat
from support.parent import words

INCIDENT = {"text": "x", "site": "Bus", "when": "2020-01-01T08:00", "category": "other"}


@pytest.fixture
def filling(device, monkeypatch):
    """The one report that fills the family's space."""
    monkeypatch.setattr(space, "FAMILY_CHARACTERS", 2000)
    post = report("Straße 🐷 " * 200, link="https://example.org/p/1")
    device.share(post)
    return post


def test_a_full_family_is_told_and_keeps_what_it_has(site, parent, child, device, filling):
    post, warning = threat(), alert()
    reply = device.sync(reports=[filling, post], alerts=[warning])
    assert reply["stored"] == [filling["id"], warning["id"]]
    assert reply["rejected"] == [{"id": post["id"], "reason": space.FULL}]
    assert "is full" in words(parent.post(f"{child}/items/new", **INCIDENT))
    assert len(site.stored("items")) == 1
    assert "being turned away" in parent.read(child)


def test_the_space_is_one_familys(site, parent, filling):
    sibling = Device(site.http(), parent.pairing_link(parent.add_child("Robin")))
    assert sibling.sync(reports=[report()])["stored"] == []
    assert "being turned away" in parent.read("/")
    neighbour = site.new_family("neighbour")
    Device(site.http(), neighbour.pairing_link(neighbour.add_child())).share(report())


def test_deleting_gives_all_of_the_space_back(site, parent, child, device, filling):
    device.sync(withdraw=[filling["id"]])
    assert "being turned away" not in parent.read(child)
    device.share(report())


def test_alerts_and_counts_have_a_limit(site, device, monkeypatch):
    monkeypatch.setattr(space, "MOST_ALERTS_OR_COUNTS", 1)
    for day in ("2027-01-01", "2027-01-02"):
        reply = device.sync(alerts=[alert()], counts=[{"day": day, "count": 1}])
    assert (reply["stored"], len(reply["rejected"])) == ([], 1)
    assert len(site.stored("alerts")) == len(site.stored("daily_counts")) == 1


def test_codes_made_in_advance_cannot_pair_too_many_browsers(site, parent, child, monkeypatch):
    monkeypatch.setattr(pairing, "MOST_PAIRED_DEVICES", 1)
    first, second = (Pairing(site.http(), parent.pairing_link(child)) for _ in range(2))
    assert [each.accept()["status"] for each in (first, second, first)] == [200, 422, 200]
