"""Keep each message and its assessment whole, add the history, and drop the running totals."""

from collections import defaultdict
from dataclasses import replace
from typing import Any
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from alembic import op

from feedveil.message import Assessment, Author, Message, Time
from feedveil_server.flat_reports import unflatten
from feedveil_server.storage import indexing
from feedveil_server.storage.columns import AsJson, Moment

revision = "0003"
down_revision = "0002"

WHOLE_NUMBER = sa.BigInteger().with_variant(sa.Integer, "sqlite")
ALL_ADULTS = 2**62
COUNTED_BY = ["aimed", "status", "hidden", "newest_reader"]
FLAT = ["report_id", "posted_at", "sender", "link", "score", "model", "text"]
REQUIRED: dict[str, Any] = {
    "hidden": sa.Boolean(),
    "newest_reader": WHOLE_NUMBER,
    "happened_at": Moment(),
    "day": sa.Date(),
    "sender_key": sa.Text(),
    "fingerprint": sa.Text(),
    "size": WHOLE_NUMBER,
    "message": AsJson(Message),
}
OPTIONAL: dict[str, Any] = {
    **dict.fromkeys(["added_by", "reviewed_by", "kind"], sa.Text()),
    "assessment": AsJson(Assessment),
}
INDEXES = {
    "time": ["child_id", "happened_at", "id"],
    "urgency": ["child_id", "status", "urgent", "received_at"],
    "origin": ["child_id", "status", "origin", "received_at"],
    "fingerprint": ["fingerprint"],
    "sender": ["child_id", "site", "sender_key", "day", "id", *COUNTED_BY],
    "day": ["child_id", "day", "category", "size", *COUNTED_BY],
}


def upgrade() -> None:
    op.drop_table("day_tallies")
    op.drop_table("sender_tallies")
    op.drop_column("children", "log_size")
    op.add_column("alerts", sa.Column("event_id", WHOLE_NUMBER))
    op.add_column("alerts", sa.Column("item_id", WHOLE_NUMBER))
    for name, kind, default in (
        ("newest_reader", WHOLE_NUMBER, "0"),
        ("revision", sa.Text(), "first"),
        ("restored", sa.Boolean(), sa.false()),
    ):
        op.add_column("devices", sa.Column(name, kind, nullable=False, server_default=default))
    # When adults joined was not kept, so each goes on reading what they could read before.
    op.execute(
        "UPDATE devices SET newest_reader = coalesce((SELECT max(adults.id) FROM adults, children "
        "WHERE children.id = devices.child_id AND adults.family_id = children.family_id), 0)"
    )
    op.execute(
        "UPDATE alerts SET item_id = (SELECT min(id) FROM items WHERE items.urgent "
        "AND origin = 'by_child' AND child_id = alerts.child_id AND seen_at = alerts.seen_at) "
        "WHERE id IN (SELECT min(id) FROM alerts GROUP BY child_id, seen_at)"
    )
    # The last time known to be right, in case this start has a wrong one.
    op.execute(
        "INSERT INTO settings SELECT 'clock', '[' || max(moment) || ']' FROM ("
        "SELECT last_contact_at AS moment FROM devices UNION ALL SELECT received_at FROM items"
        ") AS moments HAVING count(*) > 0"
    )
    op.create_table(
        "events",
        sa.Column("id", WHOLE_NUMBER, primary_key=True),
        _reference("events", "child_id", WHOLE_NUMBER, "children", nullable=False, index=True),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("facts", sa.JSON(), nullable=False),
        sqlite_autoincrement=True,
    )

    for name in ("time", "status", "urgency", "sender"):
        op.drop_index(f"ix_items_by_{name}", "items")
    for name, kind in (REQUIRED | OPTIONAL).items():
        op.add_column("items", sa.Column(name, kind))
    _fill_items()
    op.execute(
        "CREATE TABLE sent AS SELECT device_id, report_id, id AS item_id, fingerprint FROM items "
        "WHERE device_id IS NOT NULL "
        "UNION ALL SELECT device_id, report_id, NULL, NULL FROM deleted_reports"
    )
    _drop_flat_columns()
    for name, columns in INDEXES.items():
        op.create_index(f"ix_items_by_{name}", "items", columns)
    op.create_table(
        "deliveries",
        _reference("deliveries", "device_id", sa.Text(), "devices", primary_key=True),
        sa.Column("report_id", sa.Text(), primary_key=True),
        _reference("deliveries", "item_id", WHOLE_NUMBER, "items", "SET NULL", index=True),
        sa.Column("fingerprint", sa.Text(), index=True),
        sa.Column("withdrawn", sa.Boolean(), nullable=False),
    )
    op.execute("INSERT INTO deliveries SELECT *, false FROM sent")
    op.drop_table("sent")
    op.drop_table("deleted_reports")


def _reference(
    table: str, name: str, kind: Any, to: str, ondelete: str = "CASCADE", **options: Any
) -> sa.Column[Any]:
    key = sa.ForeignKey(f"{to}.id", name=f"fk_{table}_{name}", ondelete=ondelete)
    return sa.Column(name, kind, key, **options)


def _fill_items() -> None:
    run = op.get_bind().execute
    zones = "SELECT children.id, timezone FROM children JOIN families ON families.id = family_id"
    zone_of = {child_id: ZoneInfo(name) for child_id, name in run(sa.text(zones))}
    readers = {row.id: row.newest_reader for row in run(sa.text("SELECT * FROM devices"))}
    notes = defaultdict(list)
    for item_id, text in run(sa.text("SELECT item_id, text FROM notes")):
        notes[item_id].append(text)
    kinds = {"seen_at": Moment(), "posted_at": Moment(), **REQUIRED, **OPTIONAL}
    columns = (sa.Column(name, kind) for name, kind in kinds.items())
    items = sa.Table("items", sa.MetaData(), *columns, autoload_with=op.get_bind())

    def whole(row: Any) -> dict[str, Any]:
        (message, assessment), kind = unflatten(row), None
        if row.origin == "by_adult":
            author = Author(name=row.sender, stated=True) if row.sender else Author()
            time = Time(row.seen_at, "minute", stated=True)
            message = replace(message, author=author, time=time, origin="typed")
            assessment, kind = None, row.category
        words = [row.child_note, *notes[row.id]]
        return {
            **indexing.columns(
                message, assessment, kind, row.seen_at, zone_of[row.child_id], words
            ),
            "fingerprint": indexing.fingerprint(row.child_id, message, row.seen_at),
            "newest_reader": readers.get(row.device_id, ALL_ADULTS),
            "hidden": False,
            "message": message,
            "assessment": assessment,
            "kind": kind,
            "item": row.id,
        }

    left, last = items.select().order_by(items.c.id).limit(1000), 0
    while rows := run(left.where(items.c.id > last)).all():
        run(items.update().where(items.c.id == sa.bindparam("item")), list(map(whole, rows)))
        last = rows[-1].id


def _drop_flat_columns() -> None:
    """SQLite does it by making the table anew, which takes the notes and the last id with it."""
    on_sqlite = op.get_bind().dialect.name == "sqlite"
    if on_sqlite:
        op.execute("CREATE TABLE kept_notes AS SELECT * FROM notes")
        op.execute("CREATE TABLE kept_ids AS SELECT * FROM sqlite_sequence WHERE name = 'items'")
    with op.batch_alter_table("items", table_kwargs={"sqlite_autoincrement": True}) as items:
        items.drop_constraint("uq_items_device_id_report_id")
        for name in FLAT:
            items.drop_column(name)
        for name in REQUIRED:
            items.alter_column(name, nullable=False)
    if on_sqlite:
        op.execute("INSERT OR IGNORE INTO notes SELECT * FROM kept_notes")
        op.execute("DELETE FROM sqlite_sequence WHERE name = 'items'")
        op.execute("INSERT INTO sqlite_sequence SELECT * FROM kept_ids")
        op.drop_table("kept_notes")
        op.drop_table("kept_ids")
