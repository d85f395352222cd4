"""The server's application in this process: quicker than support.server, with no socket."""

import shutil

import httpx2
from click.testing import CliRunner

from feedveil.cli import main
from feedveil_server import rate_limits
from feedveil_server.app import create_app
from feedveil_server.config import Config
from feedveil_server.family import invitations
from feedveil_server.storage.models import Base, Setting
from support.parent import Parent
from support.server import http_client


class Site:
    def __init__(self, database, data_dir, database_url=None, **config):
        self.database = database
        self.data_dir = data_dir
        self.database_url = database_url
        self.config = Config(**config)
        self.app = create_app(database, self.config)

    def another_worker(self, **config):
        return Site(self.database, self.data_dir, self.database_url, **config)

    def http(self, url=None, ip_address="127.0.0.1", **options):
        transport = httpx2.WSGITransport(self.app, remote_addr=ip_address)
        return http_client(url or self.config.local_url, transport=transport, **options)

    def new_family(self, username, *, host=False, **details):
        with self.database.writing() as session:
            token = invitations.invite(session, for_host=host)
        return Parent(self.http(), username).join(f"/join/{token}", **details)

    def run(self, *arguments, input=None):
        """Run a `feedveil` command on this site's data."""
        where = ["--data-dir", self.data_dir]
        where += ["--database-url", self.database_url] if self.database_url else []
        command = [str(part) for part in (*arguments, *where)]
        return CliRunner().invoke(main, command, input, catch_exceptions=False)

    def execute(self, statement):
        with self.database.writing() as session:
            session.execute(statement)

    def stored(self, name):
        table = Base.metadata.tables[name]
        with self.database.session() as session:
            rows = session.execute(table.select().order_by(*table.primary_key))
            return [row._asdict() for row in rows]

    def everything(self):
        return {name: self.stored(name) for name in Base.metadata.tables}

    def empty(self):
        """Forget all but the secrets that the application has already read."""
        rate_limits.install(self.app)
        shutil.rmtree(self.data_dir / "backups", ignore_errors=True)
        with self.database.writing() as session:
            for table in reversed(Base.metadata.sorted_tables):
                keep = table is Setting.__table__
                switches = table.delete().where(Setting.name.not_like("%key"))
                session.execute(switches if keep else table.delete())
