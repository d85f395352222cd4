"""Give urgent notifications, and those on the desktop, a queue of their own."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

WHOLE_NUMBER = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "notifications",
        sa.Column("adult_id", WHOLE_NUMBER, nullable=False),
        sa.Column("on_desktop", sa.Boolean(), nullable=False),
        sa.Column("urgent", sa.Boolean(), nullable=False),
        sa.Column("due", sa.Boolean(), nullable=False),
        sa.Column("tried_at", sa.BigInteger()),
        sa.Column("failed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["adult_id"], ["adults.id"], name="fk_notifications_adult_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("adult_id", "on_desktop", "urgent", name="pk_notifications"),
    )
    # One that is still to be sent may have been for something urgent.
    op.execute(
        "INSERT INTO notifications SELECT id, false, true, notification_due, "
        "notification_tried_at, notification_failed FROM adults WHERE notify_at IS NOT NULL"
    )
    for column in ("notification_due", "notification_tried_at", "notification_failed"):
        op.drop_column("adults", column)
