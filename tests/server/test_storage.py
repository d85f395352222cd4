"""Backups, and opening what earlier releases stored."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import MetaData, create_engine

from feedveil import FeedveilError
from feedveil_server.storage.database import FILE_NAME, open_database
from feedveil_server.storage.models import Base
from support.device import Channel, alert, report, threat
from support.parent import Parent
from support.site import Site

# One dump for each released schema. Never edit one; add the next beside it.
DUMPS = sorted((Path(__file__).parent / "fixtures").glob("schema-*.sql"))
KEPT_WHOLE = {"items", "notes", "alerts", "daily_counts", "adults", "updates"}


@pytest.fixture
def backup(site, parent, child, device, tmp_path):
    counts = [{"day": "2027-01-01", "count": 3}]
    device.sync(reports=[report("kept 🐷"), threat()], alerts=[alert()], counts=counts)
    parent.post(parent.items(child)[0], text="a note")
    assert site.run("backup", tmp_path / "family.backup").exit_code == 0
    return tmp_path / "family.backup"


def load(dump, path):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(dump.read_text("utf-8"))
    return path


def records(site):
    tables = site.everything()
    tables["settings"] = [row for row in tables["settings"] if row["name"].endswith("key")]
    tables["adults"] = [{**row, "session_token": None} for row in tables["adults"]]
    tables["devices"] = [{**row, "revision": None, "restored": None} for row in tables["devices"]]
    tables["items"] = [{**row, "hidden": None} for row in tables["items"]]
    tables["events"] = [row for row in tables["events"] if row["kind"] != "restored"]
    del tables["pairing_codes"], tables["notifications"]
    return tables


def test_a_restored_server_carries_on(site, child, device, backup, new_database_url, tmp_path):
    url = new_database_url()
    with closing(open_database(tmp_path / "new", url)) as database:
        assert Site(database, tmp_path / "new", url).run("restore", backup).exit_code == 0
        restored = Site(database, tmp_path / "new", url)
        assert records(restored) == records(site)
        device.http = restored.http()
        device.share(report("after the restore"))
        device.tell(device.sync()["revision"])
        parent = Parent(restored.http())
        parent.sign_in()
        assert len(parent.items(child)) == 3


def test_a_backup_is_one_private_file_and_overwrites_nothing(site, backup):
    assert [path.name for path in backup.parent.iterdir()] == [backup.name]
    assert backup.stat().st_mode & 0o077 == 0
    assert "already exists" in site.run("backup", backup).output


def test_a_restore_replaces_data_only_when_told_to(site, device, backup):
    device.share(report("newer"))
    assert "--replace" in site.run("restore", backup).output
    assert len(site.stored("items")) == 3
    assert site.run("restore", backup, "--replace").exit_code == 0
    assert len(site.stored("items")) == 2


def test_a_restore_revives_no_link_session_or_consent(site, parent, device, tmp_path):
    device.training = True
    device.sync()
    link, cookies = parent.invitation(), dict(parent.http.cookies)
    site.run("backup", tmp_path / "backup")
    Parent(site.http(), "joe").join(link)
    parent.post("/sign-out")
    assert site.run("restore", tmp_path / "backup", "--replace").exit_code == 0
    assert site.http().get(link).status_code == 404
    assert Parent(site.http(cookies=cookies)).get("/guidance").url.path == "/sign-in"
    assert not site.stored("devices")[0]["training"]
    device.sync()
    assert site.stored("devices")[0]["training"]


def test_a_damaged_backup_changes_nothing(site, backup):
    before, whole = site.everything(), backup.read_bytes()
    for content in (b"", b"not a backup", whole[: len(whole) // 2]):
        backup.write_bytes(content)
        assert (
            "damaged, or is not a Feedveil backup"
            in site.run("restore", backup, "--replace").output
        )
    assert site.everything() == before


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE daily_counts SET day = 'never'",
        "UPDATE items SET seen_at = 1 << 62",
        "UPDATE updates SET files = printf('%.*c', 100000, '[')",
        "DROP TABLE notes; CREATE VIEW notes AS "
        "WITH RECURSIVE endless(id) AS (SELECT 1 UNION SELECT id + 1 FROM endless) "
        "SELECT * FROM endless",
    ],
    ids=["a day", "a time", "deep JSON", "an endless table"],
)
def test_a_backup_with_impossible_contents_changes_nothing(site, parent, change, tmp_path):
    with closing(sqlite3.connect(load(DUMPS[0], tmp_path / "backup"))) as connection:
        connection.executescript(change)
    before = site.everything()
    assert "is damaged" in site.run("restore", tmp_path / "backup", "--replace").output
    after = site.everything()
    after["settings"] = [row for row in after["settings"] if row["name"] != "lineage"]
    assert after == before


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
@pytest.mark.parametrize("as_backup", [False, True], ids=["in place", "as a backup"])
def test_a_stored_database_opens_whole(dump, as_backup, new_database_url, tmp_path):
    stored = load(dump, tmp_path / "stored")
    url = new_database_url() if as_backup else None
    if not as_backup:
        shutil.copy(stored, tmp_path / FILE_NAME)
    with closing(open_database(tmp_path, url)) as database:
        if as_backup:
            assert Site(database, tmp_path, url).run("restore", stored).exit_code == 0
        site = Site(database, tmp_path, url)
        with closing(sqlite3.connect(stored)) as original:
            names = original.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            for table in KEPT_WHOLE & {name for (name,) in names}:
                [(count,)] = original.execute(f"SELECT count(*) FROM {table}")
                assert len(site.stored(table)) == count > 0
            [(device_id, key)] = original.execute("SELECT id, key FROM devices")

        parent = Parent(site.http())
        parent.sign_in()
        parent.post(f"/children/1/devices/{device_id}/show-restored")
        item = parent.read("/children/1/items/1")
        for fact in (
            "you = 🐷",
            "@kai on Instagram",
            "Confirmed",
            "Rang the school",
            "06:30",
            "/p/1",
        ):
            assert fact in item
        assert "2 posts" in parent.read("/children/1/senders")
        assert parent.items("/children/1", words="rang") == ["/children/1/items/1"]
        first, _, sent, incident = site.stored("items")[:4]
        assert (first["assessment"].score, first["assessment"].model) == (0.93, "test")
        assert (sent["child_note"], sent["message"].aimed) == ("it was about me", False)
        assert (incident["message"].site, incident["message"].origin) == ("The school bus", "typed")
        message = {"sequence": 99, "level": "flagged", "training": True, "reports": [report()]}
        assert len(Channel(site.http(), device_id, key).send("sync", message)["stored"]) == 1
        assert site.http().get("/api/v1/updates/latest").status_code == 200


def test_migrating_in_place_gives_the_models_schema_on_both(new_postgres_database, tmp_path):
    url = new_postgres_database()
    released = create_engine(f"sqlite:///{load(DUMPS[1], tmp_path / 'stored')}")
    target = create_engine(url.replace("postgresql:", "postgresql+psycopg:"))
    with released.connect() as source, target.begin() as connection:
        connection.exec_driver_sql((DUMPS[1].parent / "postgresql-0002.sql").read_text("utf-8"))
        (tables := MetaData()).reflect(source)
        for table in tables.sorted_tables:
            rows = [row._asdict() for row in source.execute(table.select())]
            if rows:
                connection.execute(table.insert(), rows)
    shutil.copy(tmp_path / "stored", tmp_path / FILE_NAME)
    with closing(open_database(tmp_path, url)) as one, closing(open_database(tmp_path)) as other:
        assert Site(one, tmp_path).everything() == Site(other, tmp_path).everything()
        for database in (one, other):
            with database.engine.connect() as connection:
                assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_migrating_reuses_no_id_and_remembers_what_an_adult_deleted(tmp_path):
    with closing(sqlite3.connect(load(DUMPS[1], tmp_path / FILE_NAME))) as connection, connection:
        connection.execute("UPDATE sqlite_sequence SET seq = 40 WHERE name = 'items'")
        [(device_id, key)] = connection.execute("SELECT id, key FROM devices")
        sent = "SELECT report_id FROM deleted_reports UNION SELECT report_id FROM items"
        old = [report(id=id) for (id,) in connection.execute(sent) if id]
    with closing(open_database(tmp_path)) as database:
        site = Site(database, tmp_path)
        message = {"sequence": 99, "level": "flagged", "training": True}
        Channel(site.http(), device_id, key).send("sync", {**message, "reports": [*old, report()]})
        assert [row["id"] for row in site.stored("items")] == [1, 2, 3, 4, 41]


def test_data_from_a_newer_release_is_refused(tmp_path):
    with closing(sqlite3.connect(load(DUMPS[0], tmp_path / FILE_NAME))) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(FeedveilError, match="newer Feedveil"):
        open_database(tmp_path)
