"""Running the server until it is stopped: its listeners, and the chores beside them."""

import gc
import logging
import signal
import time
import webbrowser
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from threading import Event, Thread

import click
from flask import Flask
from sqlalchemy.exc import DBAPIError

from feedveil_server import network
from feedveil_server.app import create_app
from feedveil_server.config import Config
from feedveil_server.family import invitations, notifications, retention
from feedveil_server.listeners import Listeners
from feedveil_server.logs import log, log_failure
from feedveil_server.storage import daily_backups
from feedveil_server.storage.damage import DAMAGED
from feedveil_server.storage.database import DISK_FULL, Database, is_disk_full
from feedveil_server.storage.scrubbing import scrub_if_due

Chore = tuple[str, float, Callable[[], object]]
"""Its name, the seconds between two runs, and the work."""

SECONDS_AFTER_A_FAILURE = 30
SECONDS_TO_FINISH = 5


def serve(database: Database, config: Config, *, open_browser: bool) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with running(create_app(database, config), database, config), suppress(KeyboardInterrupt):
        _welcome(database, config, open_browser)
        while True:
            time.sleep(3600)


@contextmanager
def running(
    app: Flask, database: Database, config: Config, more_chores: Sequence[Chore] = ()
) -> Iterator[None]:
    listeners, stopped = Listeners(app, config), Event()

    def follow_network() -> None:
        with database.session() as session:
            ip_addresses = network.allowed_ip_addresses(session, config)
        listeners.follow(ip_addresses)

    chores: list[Chore] = [
        ("listening", 1, follow_network),
        ("retention", 3600, lambda: retention.delete_expired(database)),
        ("scrubbing", 2, lambda: scrub_if_due(database, daily_backups.prune)),
        ("backing up", 60, lambda: daily_backups.keep(database)),
        ("checking for damage", 600, database.check_for_damage),
        ("urgent news", 2, lambda: notifications.send_due(database, config, urgent=True)),
        ("other news", 2, lambda: notifications.send_due(database, config, urgent=False)),
        *more_chores,
    ]
    threads = [
        Thread(target=_repeat, args=(*chore, database, stopped), daemon=True) for chore in chores
    ]
    with closing(listeners):
        gc.freeze()  # Or every few requests would pay to search all that was imported for garbage.
        listeners.start()
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            stopped.set()
            for thread in threads:
                thread.join(SECONDS_TO_FINISH)


def _repeat(
    name: str, seconds: float, work: Callable[[], object], database: Database, stopped: Event
) -> None:
    pause = 0.0
    while not stopped.wait(pause):
        try:
            work()
            pause = seconds
        except Exception as error:
            if database.damaged:
                log.error(DAMAGED)
            elif isinstance(error, DBAPIError) and is_disk_full(error):
                log.error(DISK_FULL)
            else:
                log_failure(name, error)
            pause = SECONDS_AFTER_A_FAILURE


def _welcome(database: Database, config: Config, open_browser: bool) -> None:
    with database.writing() as session:
        token = invitations.invite_host_if_missing(session)
    url = config.dashboard_url
    if token:
        url = f"{url}/join/{token}"
        click.echo(f"Welcome to Feedveil. Set it up with this link, which works once:\n  {url}")
    elif config.demo:
        click.echo(f"This is a demo with sample data, and nothing in it is kept:\n  {url}")
    else:
        click.echo(f"Your Feedveil dashboard is at:\n  {url}")
    click.echo("Leave this window open. Press Ctrl-C to stop.")
    if open_browser:
        Thread(target=webbrowser.open, args=(url,), daemon=True).start()
