"""Daily backups, a damaged database, and looking after both from the dashboard."""

import os
import re
import sqlite3
import subprocess
from contextlib import closing
from datetime import timedelta

import pytest
from argon2 import PasswordHasher
from sqlalchemy import update

from feedveil.bundle import SHIPPED_BUNDLE
from feedveil_server.family import accounts
from feedveil_server.storage import daily_backups, models
from feedveil_server.storage.columns import now
from feedveil_server.storage.database import FILE_NAME, open_database
from feedveil_server.storage.scrubbing import scrub_if_due
from support.device import Device, alert, report
from support.parent import Parent, words
from support.server import FEEDVEIL, free_port
from support.site import Site

INCIDENT = {"site": "Bus", "when": "2020-01-01T08:00", "category": "other"}


@pytest.fixture
def site(tmp_path, monkeypatch):
    """On SQLite, in a folder of its own."""
    monkeypatch.setattr(accounts, "hasher", PasswordHasher(1, 8, 1))
    with closing(open_database(tmp_path / "data")) as database:
        yield Site(database, tmp_path / "data")


@pytest.fixture
def next_day(site, monkeypatch):
    def pass_days(days=1):
        later = daily_backups.now() + timedelta(days)
        monkeypatch.setattr(daily_backups, "now", lambda: later)
        daily_backups.keep(site.database)

    return pass_days


def daily(site):
    return list(daily_backups.listing(site.database).values())


def on_disk(site):
    scrub_if_due(site.database, daily_backups.prune)
    return b"".join(file.read_bytes() for file in site.data_dir.rglob("*.*"))


def put_back(parent, file):
    page = parent.post("/settings/backups/restore", password=parent.password, daily=file.name)
    assert "The backup is back" in words(page)
    parent.sign_in()


def upload(parent, path, files, **form):
    token = re.search(r'name="csrf_token" value="([^"]+)"', parent.get("/settings").text)[1]
    data = {"csrf_token": token, "password": parent.password, **form}
    parts = [("file", file) for file in files.items()]
    return words(parent.http.post(path, data=data, files=parts, follow_redirects=True))


def texts(site):
    return sorted(row["message"].text for row in site.stored("items"))


def zero_the_items(path):
    with closing(sqlite3.connect(path)) as connection:
        [(page,)] = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'items'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))


def test_one_is_made_a_day_and_a_week_of_them_is_kept(site, next_day):
    next_day()
    assert daily(site) == []
    site.new_family("mum", host=True)
    for days, kept in [(0, 1), (0, 1), (400, 2), (-800, 3), *((1, min(n, 7)) for n in range(4, 9))]:
        next_day(days)
        assert len(daily(site)) == kept
    assert all(path.stat().st_mode & 0o077 == 0 for path in site.data_dir.rglob("*"))


def test_a_pairing_is_not_left_until_tomorrow(site, device, monkeypatch):
    noon = now().astimezone().replace(hour=12)
    site.execute(update(models.Device).values(paired_at=noon))
    for minutes, kept in [(-1, 1), (1, 2), (2, 2)]:
        monkeypatch.setattr(daily_backups, "now", lambda m=minutes: noon + timedelta(minutes=m))
        daily_backups.keep(site.database)
        assert len(daily(site)) == kept


def test_withdrawals_deletions_and_edits_reach_every_one(site, parent, child, device, next_day):
    withdrawn, warning = report("gone: withdrawn"), alert()
    device.sync(reports=[withdrawn, report("gone: deleted"), report("kept")], alerts=[warning])
    item = {row["message"].text: f"{child}/items/{row['id']}" for row in site.stored("items")}
    parent.post(item["kept"], text="gone: a note")
    parent.post(f"{child}/items/new", text="gone: a slip", **INCIDENT)
    sibling = parent.add_child("gone: Jo")
    Device(site.http(), parent.pairing_link(sibling)).share(report("gone: Jo's"))
    site.execute(update(models.Adult).values(notify_at="mailtos://mum:gone: password@example.org"))
    next_day()
    next_day()
    assert daily(site)[1].read_bytes().count(b"gone: ") >= 7

    device.sync(withdraw=[withdrawn["id"], warning["id"]])
    parent.post(f"{item['gone: deleted']}/delete").raise_for_status()
    parent.post(f"{item['kept']}/notes/{site.stored('notes')[0]['id']}/delete").raise_for_status()
    incident = next(row["id"] for row in site.stored("items") if row["origin"] == "by_adult")
    parent.post(f"{child}/items/{incident}/edit", text="corrected", **INCIDENT).raise_for_status()
    parent.post(f"/settings{sibling}/delete", password=parent.password).raise_for_status()
    parent.post("/account/notifications/off")
    assert b"gone: " not in on_disk(site)

    put_back(parent, daily(site)[1])
    assert (texts(site), site.stored("alerts")) == (["corrected", "kept"], [])
    parent.post("/settings/delete", password=parent.password)
    assert (b"corrected" in on_disk(site), daily(site)) == (False, [])


def test_a_restore_can_be_undone_and_withdrawals_still_reach_what_it_replaced(
    site, parent, child, device, next_day, monkeypatch
):
    next_day(-1)
    monkeypatch.setattr(daily_backups, "now", now)
    device.share(post := report("withdrawn later"), report("newer"))
    put_back(parent, daily(site)[0])
    assert texts(site) == []
    device.share(post)
    device.sync(withdraw=[post["id"]])
    assert b"withdrawn later" not in on_disk(site)
    put_back(parent, daily(site)[0])
    assert texts(site) == ["newer"]


def test_a_server_that_is_begun_again_leaves_the_lost_ones_backups_whole(site, device, next_day):
    device.share(report("the only copy"))
    next_day()
    site.database.close()
    (site.data_dir / FILE_NAME).unlink()
    with closing(open_database(site.data_dir)) as database:
        fresh = Site(database, site.data_dir)
        parent = fresh.new_family("mum", host=True)
        parent.post("/settings/delete", password=parent.password)
        assert b"the only copy" in on_disk(fresh)


def test_a_backup_is_saved_and_put_back_from_the_dashboard(site, parent, device):
    device.share(report("saved"))
    assert parent.post("/settings/backups/download", password="wrong").status_code == 403
    content = parent.post("/settings/backups/download", password=parent.password).content
    device.share(report("later"))
    said = upload(parent, "/settings/backups/restore", {"a.backup": content[:-5000]})
    assert ("That file is damaged" in said, texts(site)) == (True, ["later", "saved"])
    larger_than_any_other_request = content + bytes(3 * 2**20)
    said = upload(parent, "/settings/backups/restore", {"a.backup": larger_than_any_other_request})
    assert ("The backup is back" in said, texts(site)) == (True, ["saved"])


def test_only_the_first_adult_at_the_computer_gets_backups(site, parent):
    aunt = Parent(site.http(), "jo").join(parent.invitation())
    hosted = site.another_worker(public_url="https://feedveil.test")
    headers = {"X-Forwarded-Proto": "https", "Referer": "https://feedveil.test/"}
    phone = Parent(hosted.http("https://feedveil.test", headers=headers))
    assert "Sign out" in phone.sign_in().text
    for adult in (aunt, phone):
        assert "Backups" not in adult.read("/settings")
        assert adult.post("/settings/backups/download", password=adult.password).status_code == 403


def test_an_update_is_published_from_the_dashboard(site, parent):
    path = "/settings/updates/publish"
    assert "will now be offered" in words(parent.post(path, password=parent.password))
    files = {file.name: file.read_bytes() for file in SHIPPED_BUNDLE.iterdir()}
    assert "will now be offered" in upload(parent, path, files)
    del files["manifest.json"]
    assert "in the files that you chose is damaged" in upload(parent, path, files)
    parent.post(path, password=parent.password, version=site.stored("updates")[0]["version"])
    first, *others = site.stored("updates")
    assert [update["files"] for update in others] == [first["files"]] * 2
    assert parent.read("/settings/updates").count("Go back to this one") == 2


@pytest.mark.parametrize(
    "ruin", [zero_the_items, lambda path: path.write_text("?" * 999)], ids=["a page", "all of it"]
)
def test_a_damaged_database_is_named_set_aside_and_replaced(site, device, next_day, ruin):
    device.share(report("kept"))
    next_day()
    site.database.close()
    ruin(live := site.data_dir / FILE_NAME)
    ruined, [backup] = live.read_bytes(), daily(site)
    for command in (["serve", "--no-browser", "--port", free_port()], ["restore", backup]):
        assert f"The database {live} is damaged" in site.run(*command).output
    assert "not a Feedveil backup" in site.run("restore", __file__, "--replace").output
    assert live.read_bytes() == ruined
    assert "set aside" in site.run("restore", backup, "--replace").output
    assert texts(site) == ["kept"]
    assert [file.read_bytes() for file in site.data_dir.glob("damaged-*")] == [ruined]

    parent = Parent(site.http())
    parent.sign_in()
    assert "was set aside" in parent.read("/settings/backups")
    assert "was set aside" not in words(parent.post("/settings/backups/delete-damaged"))


def test_damage_that_appears_while_running_is_named(site, parent, child, device, next_day):
    device.share(report())
    site.database.close()
    zero_the_items(site.data_dir / FILE_NAME)
    for page in (parent.get(f"{child}/log"), site.http().get("/healthz")):
        assert (page.status_code, "database is damaged" in words(page)) == (503, True)
    next_day()
    assert daily(site) == []


def test_a_backup_can_be_made_of_and_in_a_read_only_folder(site, device, tmp_path):
    device.share(report("still in the write-ahead log"))
    for path in [*site.data_dir.iterdir(), site.data_dir]:
        path.chmod(0o500)
    as_anyone = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    command = [*as_anyone, FEEDVEIL, "backup", "--data-dir", site.data_dir]
    subprocess.run(command, cwd=site.data_dir, env={"HOME": tmp_path}, check=True)
    [backup] = tmp_path.glob("*.backup")
    assert b"still in the write-ahead log" in backup.read_bytes()
    site.data_dir.chmod(0o700)
