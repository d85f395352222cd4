"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

WHOLE_NUMBER = sa.BigInteger().with_variant(sa.Integer, "sqlite")
MOMENT = sa.BigInteger()


def upgrade() -> None:
    op.create_table(
        "families",
        sa.Column("id", WHOLE_NUMBER, nullable=False),
        sa.Column("is_host", sa.Boolean(), nullable=False),
        sa.Column("timezone", sa.Text(), nullable=False),
        sa.Column("retention_days", WHOLE_NUMBER, nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_families")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "settings",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name", name=op.f("pk_settings")),
    )
    op.create_table(
        "sign_in_attempts",
        sa.Column("id", WHOLE_NUMBER, nullable=False),
        sa.Column("username_hash", sa.Text(), nullable=False),
        sa.Column("ip_address", sa.Text(), nullable=False),
        sa.Column("made_at", MOMENT, nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_sign_in_attempts")),
    )
    op.create_index(
        op.f("ix_sign_in_attempts_ip_address"), "sign_in_attempts", ["ip_address"], unique=False
    )
    op.create_index(
        op.f("ix_sign_in_attempts_username_hash"),
        "sign_in_attempts",
        ["username_hash"],
        unique=False,
    )
    op.create_table(
        "update_files",
        sa.Column("sha256", sa.Text(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("sha256", name=op.f("pk_update_files")),
    )
    op.create_table(
        "updates",
        sa.Column("version", WHOLE_NUMBER, autoincrement=False, nullable=False),
        sa.Column("model", sa.Text(), nullable=False),
        sa.Column("files", sa.JSON(), nullable=False),
        sa.Column("signed", sa.Text(), nullable=False),
        sa.Column("published_at", MOMENT, nullable=False),
        sa.PrimaryKeyConstraint("version", name=op.f("pk_updates")),
    )
    op.create_table(
        "adults",
        sa.Column("id", WHOLE_NUMBER, nullable=False),
        sa.Column("family_id", WHOLE_NUMBER, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("username", sa.Text(), nullable=False),
        sa.Column("password_hash", sa.Text(), nullable=False),
        sa.Column("session_token", sa.Text(), nullable=False),
        sa.Column("notify_at", sa.Text(), nullable=True),
        sa.Column("notification_due", sa.Boolean(), nullable=False),
        sa.Column("notification_tried_at", MOMENT, nullable=True),
        sa.Column("notification_failed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["family_id"], ["families.id"], name=op.f("fk_adults_family_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_adults")),
        sa.UniqueConstraint("session_token", name=op.f("uq_adults_session_token")),
        sa.UniqueConstraint("username", name=op.f("uq_adults_username")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_adults_family_id"), "adults", ["family_id"], unique=False)
    op.create_table(
        "children",
        sa.Column("id", WHOLE_NUMBER, nullable=False),
        sa.Column("family_id", WHOLE_NUMBER, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("log_size", WHOLE_NUMBER, nullable=False),
        sa.ForeignKeyConstraint(
            ["family_id"], ["families.id"], name=op.f("fk_children_family_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_children")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_children_family_id"), "children", ["family_id"], unique=False)
    op.create_table(
        "invitations",
        sa.Column("token_hash", sa.Text(), nullable=False),
        sa.Column("family_id", WHOLE_NUMBER, nullable=True),
        sa.Column("for_host", sa.Boolean(), nullable=False),
        sa.Column("expires_at", MOMENT, nullable=False),
        sa.ForeignKeyConstraint(
            ["family_id"],
            ["families.id"],
            name=op.f("fk_invitations_family_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("token_hash", name=op.f("pk_invitations")),
    )
    op.create_table(
        "day_tallies",
        sa.Column("child_id", WHOLE_NUMBER, nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("category", sa.Text(), nullable=False),
        sa.Column("total", WHOLE_NUMBER, nullable=False),
        sa.ForeignKeyConstraint(
            ["child_id"], ["children.id"], name=op.f("fk_day_tallies_child_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("child_id", "day", "category", name=op.f("pk_day_tallies")),
    )
    op.create_table(
        "devices",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("key", sa.LargeBinary(), nullable=False),
        sa.Column("child_id", WHOLE_NUMBER, nullable=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("level", sa.Text(), nullable=False),
        sa.Column("training", sa.Boolean(), nullable=False),
        sa.Column("sequence", WHOLE_NUMBER, nullable=False),
        sa.Column("paired_at", MOMENT, nullable=False),
        sa.Column("last_contact_at", MOMENT, nullable=False),
        sa.Column("ended_at", MOMENT, nullable=True),
        sa.Column("ended_by", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["child_id"], ["children.id"], name=op.f("fk_devices_child_id"), ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_devices")),
    )
    op.create_index(op.f("ix_devices_child_id"), "devices", ["child_id"], unique=False)
    op.create_table(
        "pairing_codes",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("key", sa.LargeBinary(), nullable=False),
        sa.Column("child_id", WHOLE_NUMBER, nullable=False),
        sa.Column("expires_at", MOMENT, nullable=False),
        sa.Column("used_by", sa.Text(), nullable=True),
        sa.Column("device_id", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["child_id"],
            ["children.id"],
            name=op.f("fk_pairing_codes_child_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_pairing_codes")),
    )
    op.create_table(
        "sender_tallies",
        sa.Column("child_id", WHOLE_NUMBER, nullable=False),
        sa.Column("sender", sa.Text(), nullable=False),
        sa.Column("site", sa.Text(), nullable=False),
        sa.Column("total", WHOLE_NUMBER, nullable=False),
        sa.ForeignKeyConstraint(
            ["child_id"],
            ["children.id"],
            name=op.f("fk_sender_tallies_child_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("child_id", "sender", "site", name=op.f("pk_sender_tallies")),
    )
    op.create_index(
        "ix_sender_tallies_by_total",
        "sender_tallies",
        ["child_id", "total", "sender", "site"],
        unique=False,
    )
    op.create_table(
        "alerts",
        sa.Column("id", WHOLE_NUMBER, nullable=False),
        sa.Column("child_id", WHOLE_NUMBER, nullable=False),
        sa.Column("device_id", sa.Text(), nullable=False),
        sa.Column("report_id", sa.Text(), nullable=False),
        sa.Column("seen_at", MOMENT, nullable=False),
        sa.Column("received_at", MOMENT, nullable=False),
        sa.Column("handled", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["child_id"], ["children.id"], name=op.f("fk_alerts_child_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["device_id"], ["devices.id"], name=op.f("fk_alerts_device_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_alerts")),
        sa.UniqueConstraint("device_id", "report_id", name=op.f("uq_alerts_device_id_report_id")),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_alerts_waiting", "alerts", ["child_id", "handled", "seen_at"], unique=False)
    op.create_table(
        "daily_counts",
        sa.Column("child_id", WHOLE_NUMBER, nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("device_id", sa.Text(), nullable=False),
        sa.Column("total", WHOLE_NUMBER, nullable=False),
        sa.ForeignKeyConstraint(
            ["child_id"], ["children.id"], name=op.f("fk_daily_counts_child_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["device_id"],
            ["devices.id"],
            name=op.f("fk_daily_counts_device_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("child_id", "day", "device_id", name=op.f("pk_daily_counts")),
    )
    op.create_table(
        "items",
        sa.Column("id", WHOLE_NUMBER, nullable=False),
        sa.Column("child_id", WHOLE_NUMBER, nullable=False),
        sa.Column("device_id", sa.Text(), nullable=True),
        sa.Column("report_id", sa.Text(), nullable=True),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("category", sa.Text(), nullable=True),
        sa.Column("urgent", sa.Boolean(), nullable=False),
        sa.Column("aimed", sa.Boolean(), nullable=False),
        sa.Column("seen_at", MOMENT, nullable=False),
        sa.Column("posted_at", MOMENT, nullable=True),
        sa.Column("received_at", MOMENT, nullable=False),
        sa.Column("sender", sa.Text(), nullable=False),
        sa.Column("site", sa.Text(), nullable=False),
        sa.Column("link", sa.Text(), nullable=True),
        sa.Column("score", sa.Double(), nullable=True),
        sa.Column("model", sa.Text(), nullable=True),
        sa.Column("child_note", sa.Text(), nullable=True),
        sa.Column("search_text", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["child_id"], ["children.id"], name=op.f("fk_items_child_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["device_id"], ["devices.id"], name=op.f("fk_items_device_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_items")),
        sa.UniqueConstraint("device_id", "report_id", name=op.f("uq_items_device_id_report_id")),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "ix_items_by_sender", "items", ["child_id", "sender", "site", "seen_at", "id"], unique=False
    )
    op.create_index(
        "ix_items_by_status", "items", ["child_id", "status", "seen_at", "id"], unique=False
    )
    op.create_index("ix_items_by_time", "items", ["child_id", "seen_at", "id"], unique=False)
    op.create_index(
        "ix_items_by_urgency",
        "items",
        ["child_id", "urgent", "status", "seen_at", "id"],
        unique=False,
    )
    op.create_table(
        "notes",
        sa.Column("id", WHOLE_NUMBER, nullable=False),
        sa.Column("item_id", WHOLE_NUMBER, nullable=False),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("written_at", MOMENT, nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["item_id"], ["items.id"], name=op.f("fk_notes_item_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_notes")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_notes_item_id"), "notes", ["item_id"], unique=False)
