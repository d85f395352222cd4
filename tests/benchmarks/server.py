"""Times a real `feedveil serve` that holds 1,000,000 reports, all in one child's log."""

import argparse
import math
import random
import sys
import time
from contextlib import ExitStack, closing
from datetime import timedelta
from tempfile import TemporaryDirectory

from sqlalchemy import select, text, update

from feedveil_server.family import items, tallies
from feedveil_server.storage.columns import now, to_milliseconds
from feedveil_server.storage.database import open_database
from feedveil_server.storage.models import Item
from support import postgres
from support.device import Device, report
from support.server import Server

REPORTS_A_SECOND = 3000
PAGE_MILLISECONDS = 150
VISITS = 40
UPLOADED = 20_000
WORDS = "you are so such a the nobody wants here everyone laughs at loser go away again just stop"
CATEGORIES = ["insult"] * 40 + ["exclusion"] * 9 + ["threat"]

chance = random.Random(5)


def made_up():
    """Chat-length text. A few senders send most of it, and tens of thousands send a little."""
    category = chance.choice(CATEGORIES)
    return {
        "text": " ".join(chance.choices(WORDS.split(), k=chance.randint(4, 40))),
        "sender": f"@sender{int(20_000 ** chance.random())}",
        "site": chance.choice(["Instagram", "Discord", "TikTok"]),
        "category": category,
        "urgent": category == "threat",
        "aimed": True,
    }


def fill(database, child_id, device_id, total):
    """The same code that stores a device's reports, in larger batches and without HTTP."""
    start, step = now() - timedelta(days=300), timedelta(days=300) / total
    for first in range(0, total, 20_000):
        batch = [
            items.NewItem(
                **made_up(),
                origin="automatically",
                seen_at=start + step * number,
                device_id=device_id,
                report_id=f"{chance.getrandbits(128):032x}",
            )
            for number in range(first, min(first + 20_000, total))
        ]
        with database.writing() as session:
            items.add(session, items.lock_child(session, child_id), batch)
    with database.writing() as session:
        child = items.lock_child(session, child_id)
        dismissed = Item.id.in_(session.scalars(select(Item.id).where(Item.id % 101 == 1)).all())
        tallies.count_out(session, child, dismissed)
        session.execute(update(Item).where(dismissed).values(status="dismissed"))
        session.execute(update(Item).where(Item.id % 101 == 0).values(status="confirmed"))
        if database.engine.name == "postgresql":
            session.execute(text("ANALYZE"))  # As autovacuum would have done along the way.


def upload_rate(device, batch_size):
    """Sealed, sent, stored and acknowledged, one request at a time."""
    batches = [
        [report(**made_up()) for _ in range(batch_size)] for _ in range(UPLOADED // batch_size)
    ]
    started = time.perf_counter()
    for batch in batches:
        device.share(*batch)
    return UPLOADED / (time.perf_counter() - started)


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
        "log, busiest sender": f"{child}/log?sender=@sender1&site=Discord",
        "log, sender and more": f"{child}/log?sender=@sender1&site=Discord&status=new&words=zebra",
        "search, common word": f"{child}/log?words=loser",
        "search, absent word": f"{child}/log?words=zebra",
        "senders": f"{child}/senders",
        "senders, far down": f"{child}/senders/after/20000",
        "patterns": f"{child}/patterns",
        "item": f"{child}/items/1",
        "add an incident": f"{child}/items/new",
        "report": f"{child}/report",
        "devices": f"{child}/devices",
        "settings": "/settings",
        "guidance": "/guidance",
    }


def slow_visit(parent, path):
    """The 95th percentile, in milliseconds."""
    times = []
    for _ in range(VISITS):
        started = time.perf_counter()
        parent.get(path).raise_for_status()
        times.append(1000 * (time.perf_counter() - started))
    return sorted(times)[math.ceil(0.95 * VISITS) - 1]


def measure(server, database_url, total):
    parent = server.set_up()
    child = parent.add_child()
    parent.add_child("Robin")  # So that home is a page of its own.
    device = Device(server.http(), parent.pairing_link(child))
    with closing(open_database(server.data_dir, database_url)) as database:
        fill(database, int(child.rpartition("/")[2]), device.id, total)
    rows = []
    for size in (100, 500):
        rate = upload_rate(device, size)
        rows.append((f"upload, batches of {size}", f"{rate:,.0f}/s", rate >= REPORTS_A_SECOND))
    for name, path in pages(child).items():
        milliseconds = slow_visit(parent, path)
        rows.append((name, f"{milliseconds:.0f} ms", milliseconds < PAGE_MILLISECONDS))
    return rows


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reports", type=int, default=1_000_000)
    parser.add_argument("--postgresql", action="store_true", help="in place of SQLite")
    options = parser.parse_args()
    with ExitStack() as stack:
        url = None
        if options.postgresql:
            binaries = postgres.find_binaries() or sys.exit("PostgreSQL is not installed.")
            url = stack.enter_context(postgres.cluster(binaries, durable=True))()
        folder = stack.enter_context(TemporaryDirectory())
        rows = measure(stack.enter_context(Server(folder, database_url=url)), url, options.reports)
    print(f"Server on {'PostgreSQL' if url else 'SQLite'} with {options.reports:,} reports stored")
    print(f"Targets: {REPORTS_A_SECOND:,} reports/s; each page under {PAGE_MILLISECONDS} ms at p95")
    for name, figure, met in rows:
        print(f"  {name:24}{figure:>10}  {'ok' if met else 'MISSED'}")


if __name__ == "__main__":
    main()
