import random
import sqlite3
from datetime import timedelta

import pytest
from sqlalchemy import event, update
from sqlalchemy.exc import OperationalError

from feedveil_server.family.retention import delete_expired
from feedveil_server.storage import daily_backups
from feedveil_server.storage.columns import now
from feedveil_server.storage.models import Alert, Device, Item, PairingCode
from feedveil_server.storage.scrubbing import scrub_if_due
from support.device import ago, alert, report


def on_disk(site):
    return b"".join(path.read_bytes() for path in site.data_dir.rglob("*.*"))


def test_retention_spares_confirmed_and_newly_shared_items(site, parent, child, device):
    long_ago = ago(days=400)
    device.sync(
        reports=[report(text, seen_at=long_ago) for text in ("expired", "confirmed")],
        alerts=[alert(seen_at=long_ago)],
        counts=[{"day": long_ago[:10], "count": 2}],
    )
    parent.review(parent.items(child)[0], "confirmed")
    for table in (Item, Alert):
        site.execute(update(table).values(received_at=now() - timedelta(366)))
    site.execute(update(Alert).values(handled=True))
    device.share(report("an old post, shared today", seen_at=long_ago))

    parent.post("/settings", retention_days=0, timezone="Europe/London")
    delete_expired(site.database)
    assert len(site.stored("items")) == 3

    parent.post("/settings", retention_days=365, sure="yes", timezone="Europe/London")
    delete_expired(site.database)
    assert [row["message"].text for row in site.stored("items")] == [
        "confirmed",
        "an old post, shared today",
    ]
    assert site.stored("alerts") == site.stored("daily_counts") == []


def test_deleting_a_child_needs_the_password_and_tells_their_browser(site, parent, child, device):
    device.sync(reports=[report()], alerts=[alert()], counts=[{"day": "2027-01-01", "count": 1}])
    assert parent.post(f"/settings{child}/delete", password="wrong").status_code == 403
    assert len(site.stored("items")) == 1
    parent.post(f"/settings{child}/delete", password=parent.password)
    reply = device.sync(reports=[report()])
    assert (reply["paired"], reply["ended_by"]) == (False, "adult")
    assert not any(word in str(site.everything()) for word in ("'Sam'", "@kai", "nobody", "Chrome"))


def test_deleting_a_family_leaves_only_a_nameless_key_for_a_year(site, parent, child, device):
    device.share(report())
    parent.post(parent.items(child)[0], text="a note")
    parent.invitation()
    parent.post("/settings/delete", password=parent.password)
    assert {table for table, rows in site.everything().items() if rows} == {"settings", "devices"}
    site.execute(update(Device).values(ended_at=now() - timedelta(366)))
    delete_expired(site.database)
    assert site.stored("devices") == []


def test_old_pairing_codes_are_forgotten(site, parent, child):
    parent.pairing_link(child)
    site.execute(update(PairingCode).values(expires_at=now() - timedelta(2)))
    parent.pairing_link(child)
    delete_expired(site.database)
    assert len(site.stored("pairing_codes")) == 1


@pytest.mark.parametrize("new_database_url", ["sqlite"], indirect=True)
def test_withdrawn_words_are_gone_from_the_files(site, device):
    chance = random.Random(1)
    posts = [
        report(f"{word} " * chance.randint(1, 600), sender=f"{word}-{chance.random()}")
        for word in ["erase-me", "keep-me"] * 200
    ]
    for start in range(0, 400, 50):
        device.share(*posts[start : start + 50])
    assert b"erase-me" in on_disk(site)
    device.sync(withdraw=[post["id"] for post in posts[::2]])
    with site.database.session() as long_export:
        long_export.get(Device, device.id)
        scrub_if_due(site.database, daily_backups.prune)
    scrub_if_due(site.database, daily_backups.prune)
    assert b"erase-me" not in on_disk(site)
    assert len(site.stored("items")) == 200


@pytest.mark.parametrize("new_database_url", ["sqlite"], indirect=True)
@pytest.mark.parametrize("how", ["withdrawn", "expired"])
def test_a_deleted_alert_is_gone_from_the_files(site, device, how):
    device.sync(alerts=[alert(id="erase-me")])
    assert b"erase-me" in on_disk(site)
    if how == "withdrawn":
        device.sync(withdraw=["erase-me"])
    else:
        site.execute(update(Alert).values(received_at=now() - timedelta(366), handled=True))
        delete_expired(site.database)
    scrub_if_due(site.database, daily_backups.prune)
    assert b"erase-me" not in on_disk(site)


@pytest.mark.parametrize("new_database_url", ["sqlite"], indirect=True)
def test_words_are_erased_with_no_room_to_rewrite_the_file(site, device):
    def no_room(_cursor, statement, *_rest):
        if statement == "VACUUM":
            raise sqlite3.OperationalError("database or disk is full")

    post = report("erase-me")
    device.share(post)
    device.sync(withdraw=[post["id"]])
    event.listen(site.database.engine, "do_execute", no_room)
    with pytest.raises(OperationalError):
        scrub_if_due(site.database, daily_backups.prune)
    event.remove(site.database.engine, "do_execute", no_room)
    assert b"erase-me" not in on_disk(site)
