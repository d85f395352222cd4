"""Each test that touches a database runs twice: on SQLite and on a real PostgreSQL."""

from contextlib import closing

import pytest
from argon2 import PasswordHasher

from feedveil_server.family import accounts
from feedveil_server.storage.database import open_database
from support import postgres
from support.device import Device
from support.site import Site


@pytest.fixture(scope="session")
def new_postgres_database():
    binaries = postgres.find_binaries()
    if binaries is None:
        pytest.skip("PostgreSQL is not installed.")
    with postgres.cluster(binaries) as new_database:
        yield new_database


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def new_database_url(request):
    """Makes an empty database. For SQLite there is no URL: the data folder decides."""
    if request.param == "sqlite":
        return lambda: None
    return request.getfixturevalue("new_postgres_database")


@pytest.fixture(scope="session")
def shared_site(new_database_url, tmp_path_factory):
    data_dir, url = tmp_path_factory.mktemp("data"), new_database_url()
    with closing(open_database(data_dir, url)) as database:
        yield Site(database, data_dir, url)


@pytest.fixture
def site(shared_site, monkeypatch):
    """The application in this process, with nothing in its database."""
    monkeypatch.setattr(accounts, "hasher", PasswordHasher(1, 8, 1))  # The real cost adds up.
    shared_site.empty()
    return shared_site


@pytest.fixture
def parent(site):
    return site.new_family("mum", host=True)


@pytest.fixture
def child(parent):
    return parent.add_child("Sam")


@pytest.fixture
def device(site, parent, child):
    return Device(site.http(), parent.pairing_link(child))
