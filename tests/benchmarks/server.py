"""Times a real `feedveil serve` with 20,000 reports in one child's log, then ten times that.

With --postgresql, 1,000 other families share the database.
"""

import argparse
import math
import random
import sys
import time
from contextlib import ExitStack, closing, suppress
from datetime import timedelta
from tempfile import TemporaryDirectory

import psutil
from sqlalchemy import insert, literal, select, text, update

from feedveil import contract
from feedveil.message import Assessment, Message
from feedveil_server.family import deliveries, items, pairing
from feedveil_server.storage import models
from feedveil_server.storage.columns import now, to_milliseconds
from feedveil_server.storage.database import open_database
from feedveil_server.storage.models import Adult, Child, Family, Item
from support import postgres
from support.device import Device, whole
from support.server import Server

REPORTS_A_SECOND = 1000
PAGE_MILLISECONDS = 150
OTHER_FAMILIES = 1000
REPORTS_OF_EACH_OTHER = 100
VISITS = 20
VISITS_AT_TENFOLD = 5
UPLOADED = 1000
WORDS = "you are so such a the nobody wants here everyone laughs at loser go away again just stop"
CATEGORIES = ["insult"] * 40 + ["exclusion"] * 9 + ["threat"]

chance = random.Random(5)


def made_up(moment=None):
    """Chat-length text. A few senders send most of it, and thousands send a little."""
    category, sender = chance.choice(CATEGORIES), int(5000 ** chance.random())
    at = (moment or now()).isoformat()
    return whole(
        " ".join(chance.choices(WORDS.split(), k=chance.randint(4, 40))),
        seen_at=at,
        author={"id": str(sender), "name": f"Sender {sender}"},
        message={
            "site": chance.choice(["Instagram", "Discord", "TikTok"]),
            "time": {"at": at, "precision": "second", "stated": False},
        },
        assessment={
            "category": category,
            "urgent": category == "threat",
            "scores": {kind: chance.random() for kind in contract.CATEGORIES},
        },
    )


def fill(database, child_id, device_id, total):
    """The same code that stores a device's reports, without HTTP."""
    start, step = now() - timedelta(days=300), timedelta(days=300) / total
    for first in range(0, total, 500):
        batch = {}
        for number in range(first, min(first + 500, total)):
            post = made_up(start + step * number)
            batch[post["id"]] = items.NewItem(
                origin="automatically",
                message=Message.from_json(post["message"]),
                assessment=Assessment.from_json(post["assessment"]),
                seen_at=start + step * number,
            )
        with database.writing() as session:
            device = session.get(models.Device, device_id)
            deliveries.add_reports(session, items.lock_child(session, child_id), device, batch)
    with database.writing() as session:
        for remainder, status in enumerate(["confirmed", "dismissed"]):
            session.execute(update(Item).where(Item.id % 101 == remainder).values(status=status))


def copy_items(session, first, child_id):
    """Copies of the first reports, which the database makes far faster than we."""
    columns = {column.name: column for column in Item.__table__.c if column.name != "id"}
    copies = select(*{**columns, "child_id": literal(child_id)}.values()).where(Item.id <= first)
    session.execute(insert(Item).from_select(list(columns), copies))


def add_other_families(session):
    for number in range(OTHER_FAMILIES):
        family = Family(is_host=False, timezone="UTC", retention_days=365)
        names = dict.fromkeys(["name", "username", "password_hash", "session_token"], str(number))
        child = Child(family=family, name="Child")
        session.add_all([Adult(family=family, **names), child])
        session.flush()
        pairing.add_device(session, child, "Browser", "flagged", training=False)
        copy_items(session, REPORTS_OF_EACH_OTHER, child.id)


def settle(database):
    if database.engine.name == "postgresql":
        with database.without_transactions.connect() as connection:
            connection.execute(text("VACUUM ANALYZE"))  # As autovacuum does along the way.


def cpu_clock(server, database):
    """Runs only while the server or its database computes, so a busy machine does not count."""
    pids = [server.process.pid]
    if database.engine.name == "postgresql":
        with database.session() as session:
            pids += session.scalars(text("SELECT pid FROM pg_stat_activity"))
    processes, spent = [psutil.Process(pid) for pid in pids], {}

    def clock():
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                spent[process] = sum(process.cpu_times()[:2])
        return sum(spent.values())

    return clock


def upload_rate(clock, device, batch_size):
    """Sealed, sent, stored and acknowledged, one request at a time."""
    batches = [[made_up() for _ in range(batch_size)] for _ in range(UPLOADED // batch_size)]
    started = clock()
    for batch in batches:
        device.share(*batch)
    return UPLOADED / (clock() - started)


def pages(child):
    long_ago = now() - timedelta(days=200)
    return {
        "home": "/",
        "overview": child,
        "overview, 90 days": f"{child}?days=90",
        "log": f"{child}/log",
        "log, far back": f"{child}/log/before/{to_milliseconds(long_ago)}/1",
        "log, by date": f"{child}/log?last_day={long_ago.date()}",
        "log, urgent": f"{child}/log?urgent=y",
        "log, confirmed": f"{child}/log?status=confirmed",
        "log, absent category": f"{child}/log?category=blackmail",
        "log, busiest sender": f"{child}/log?sender=id:1&site=Discord",
        "log, sender and more": f"{child}/log?sender=id:1&site=Discord&status=new&words=zebra",
        "search, common word": f"{child}/log?words=loser",
        "search, absent word": f"{child}/log?words=zebra",
        "senders": f"{child}/senders",
        "senders, far down": f"{child}/senders/after/2000",
        "patterns": f"{child}/patterns",
        "history": f"{child}/history",
        "item": f"{child}/items/1",
        "add an incident": f"{child}/items/new",
        "report": f"{child}/report",
        "devices": f"{child}/devices",
        "settings": "/settings",
        "guidance": "/guidance",
    }


def figures(clock, visits, parent, child, device):
    """Each with whether it meets its target."""

    def slow_call(call, *arguments):
        """The 95th percentile, in milliseconds."""
        times = []
        for _ in range(visits):
            started = clock()
            call(*arguments)
            times.append(1000 * (clock() - started))
        return sorted(times)[math.ceil(0.95 * visits) - 1]

    times = {
        name: slow_call(lambda path: parent.get(path).raise_for_status(), path)
        for name, path in pages(child).items()
    }
    times["API, nothing to send"] = slow_call(device.sync)
    times["API, one report"] = slow_call(lambda: device.share(made_up()))
    times["API, inventory"] = slow_call(device.tell)
    rates = {f"API, batches of {size}": upload_rate(clock, device, size) for size in (100, 500)}
    return {
        **{name: (f"{rate:,.0f}/s", rate >= REPORTS_A_SECOND) for name, rate in rates.items()},
        **{name: (f"{ms:.0f} ms", ms < PAGE_MILLISECONDS) for name, ms in times.items()},
    }


def measure(server, database_url, total, cpu_time):
    parent = server.set_up()
    child = parent.add_child()
    child_id = int(child.rpartition("/")[2])
    parent.add_child("Robin")  # So that home is a page of its own.
    device = Device(server.http(), parent.pairing_link(child))
    with closing(open_database(server.data_dir, database_url)) as database:
        fill(database, child_id, device.id, total)
        if database_url:
            with database.writing() as session:
                add_other_families(session)
        settle(database)
        clock = cpu_clock(server, database) if cpu_time else time.perf_counter
        usual = figures(clock, VISITS, parent, child, device)
        with database.writing() as session:
            for _ in range(9):
                copy_items(session, total, child_id)
        settle(database)
        return usual, figures(clock, VISITS_AT_TENFOLD, parent, child, device)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reports", type=int, default=20_000, help="the smaller of the two sizes")
    parser.add_argument("--postgresql", action="store_true", help="in place of SQLite")
    parser.add_argument("--cpu-time", action="store_true", help="in place of the wall clock")
    options = parser.parse_args()
    with ExitStack() as stack:
        url = None
        if options.postgresql:
            binaries = postgres.find_binaries() or sys.exit("PostgreSQL is not installed.")
            url = stack.enter_context(postgres.cluster(binaries, durable=True))()
        folder = stack.enter_context(TemporaryDirectory())
        server = stack.enter_context(Server(folder, database_url=url))
        usual, tenfold = measure(server, url, options.reports, options.cpu_time)
    print(f"Server on {'PostgreSQL' if url else 'SQLite'}")
    print(f"Targets: {REPORTS_A_SECOND:,} reports/s; pages under {PAGE_MILLISECONDS} ms at p95")
    print(f"  {'reports stored':24}{options.reports:>12,}{10 * options.reports:>12,}")
    for name, (figure, met) in usual.items():
        print(f"  {name:24}{figure:>12}{tenfold[name][0]:>12}  {'ok' if met else 'MISSED'}")


if __name__ == "__main__":
    main()
