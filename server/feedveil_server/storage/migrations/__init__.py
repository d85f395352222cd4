"""Making a new database, or bringing one from any earlier release up to the current schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from feedveil import FeedveilError
from feedveil_server.storage.models import Base

FOLDER = Path(__file__).parent
MIGRATION_LOCK = 0xFEED


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    return config


def migrate(connection: Connection) -> None:
    if connection.dialect.name == "postgresql":
        # Workers that start together take turns.
        connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
    config = alembic_config(connection)
    scripts, context = ScriptDirectory.from_config(config), MigrationContext.configure(connection)
    revision = context.get_current_revision()
    if revision is None:
        Base.metadata.create_all(connection, checkfirst=False)
        context.stamp(scripts, "head")
    elif revision in {script.revision for script in scripts.walk_revisions()}:
        command.upgrade(config, "head")
    else:
        raise FeedveilError("This data was saved by a newer Feedveil. Upgrade Feedveil to open it.")
