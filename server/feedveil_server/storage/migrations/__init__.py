"""Bringing a database from any earlier release up to the current schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from feedveil import FeedveilError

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
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if MigrationContext.configure(connection).get_current_revision() not in {None, *known}:
        raise FeedveilError("This data was saved by a newer Feedveil. Upgrade Feedveil to open it.")
    command.upgrade(config, "head")
