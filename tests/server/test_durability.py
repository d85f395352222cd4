"""What the server does when it is killed, when its disk fills, and when its own code fails."""

import multiprocessing
import random
from contextlib import contextmanager, suppress
from threading import Timer

import httpx2
import pytest
from sqlalchemy import event, text

from feedveil_server.family import deliveries
from feedveil_server.storage.database import is_sqlite
from support.device import Device, report
from support.parent import words
from support.server import Server, run_command, wait_for

KILLS = 50


def answers(http):
    with suppress(httpx2.TransportError):
        return http.get("/healthz").is_success


def test_fifty_kills_lose_and_duplicate_nothing(tmp_path, new_database_url):
    with Server(tmp_path, database_url=new_database_url()) as server:
        parent = server.set_up()
        device = Device(server.http(), parent.pairing_link(parent.add_child()))
    # Forked from a process that has done the slow imports, each start is the real command's.
    forks = multiprocessing.get_context("forkserver")
    preloaded = [
        "feedveil.cli",
        "httpx2",
        "pytest",
        "feedveil_server.serving",
        "sqlalchemy.dialects.postgresql",
        "psycopg",
    ]
    forks.set_forkserver_preload(preloaded)
    chance = random.Random(50)
    acknowledged, queue = [], []

    def upload():
        queue.extend(report() for _ in range(40 - len(queue)))
        device.share(*queue)
        acknowledged.extend(post["id"] for post in queue)
        queue.clear()

    for _ in range(KILLS):
        process = forks.Process(target=run_command, args=(server.arguments(),), daemon=True)
        process.start()
        wait_for(lambda: answers(device.http))
        upload()
        Timer(chance.uniform(0, 0.05), process.kill).start()
        with pytest.raises(httpx2.TransportError):
            while True:
                upload()
        process.join()
        assert process.exitcode == -9
    with server:
        upload()

    assert sorted(row["report_id"] for row in server.stored("deliveries")) == sorted(acknowledged)
    assert len(server.stored("items")) == len(acknowledged) > KILLS * 40


@contextmanager
def full_disk(site):
    """Make the database itself raise the error that it raises on a full disk."""
    engine = site.database.engine
    if is_sqlite(engine):

        def stop_growing(connection, _record):
            connection.execute("VACUUM")
            connection.execute("PRAGMA max_page_count = 1")

        engine.dispose()
        event.listen(engine, "connect", stop_growing)
        yield
        event.remove(engine, "connect", stop_growing)
        engine.dispose()
    else:
        site.execute(
            text("""CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql
                    AS 'BEGIN RAISE disk_full; END';
                    CREATE TRIGGER full_disk AFTER INSERT ON items EXECUTE FUNCTION full_disk()""")
        )
        yield
        site.execute(text("DROP FUNCTION full_disk CASCADE"))


def test_a_full_disk_gives_a_clear_error_and_a_retry_works(site, parent, child, device, caplog):
    device.share(report("before"))
    posts = [report("long " * 500) for _ in range(20)]
    incident = {
        "text": "long " * 3000,
        "site": "Bus",
        "when": "2020-01-01T08:00",
        "category": "other",
    }
    with full_disk(site):
        reply = device.sync(reports=posts)
        page = parent.post(f"{child}/items/new", **incident)
        still_readable = parent.items(child)
    assert (reply["status"], reply["error"], reply["sealed"]) == (507, "disk_full", True)
    assert (page.status_code, "disk is full" in words(page)) == (507, True)
    assert "disk is full" in caplog.text
    assert len(still_readable) == 1
    device.share(*posts)
    assert len(site.stored("items")) == 21


def test_a_fault_stores_nothing_and_logs_no_message_text(site, device, monkeypatch, caplog):
    add = deliveries.add_reports

    def add_twice(*arguments):
        add(*arguments)
        add(*arguments)
        raise AssertionError("The primary key should have refused that.")

    monkeypatch.setattr(deliveries, "add_reports", add_twice)
    post = report("a private insult")
    assert device.sync(reports=[post])["status"] == 500
    assert site.stored("items") == []
    assert "IntegrityError in sync.sync" in caplog.text
    assert not any(secret in caplog.text for secret in (post["text"], post["id"], device.id))
