"""Keeping the server running, and telling the parent when it cannot."""

import webbrowser
from contextlib import closing
from html import escape
from pathlib import Path
from threading import Event, Thread

from sqlalchemy.exc import DBAPIError

from feedveil import FeedveilError
from feedveil_desktop import OPEN_REQUEST, pages
from feedveil_desktop.notifier import Notifier
from feedveil_desktop.start_at_log_in import StartAtLogIn
from feedveil_server import serving
from feedveil_server.app import create_app
from feedveil_server.config import DEFAULT_PORT, Config
from feedveil_server.family import notifications
from feedveil_server.listeners import CannotListen
from feedveil_server.logs import log_failure
from feedveil_server.storage import damage
from feedveil_server.storage.database import (
    DISK_FULL,
    FILE_NAME,
    Database,
    is_disk_full,
    open_database,
)

SECONDS_BETWEEN_LOOKS = 0.25
PORT_TAKEN = (
    "Another program is using the connection that Feedveil needs (port {port}). It may be Feedveil "
    "itself, in a terminal or under another person's account. Stop that one, or restart this "
    "computer, and then open Feedveil again."
)


class Program:
    def __init__(self, data_dir: Path, config: Config) -> None:
        self._data_dir, self._config = data_dir, config
        self._quitting = Event()
        self._notifier = Notifier(on_click=self.open)
        options = ["--no-browser", "--data-dir", str(data_dir)]
        options += ["--port", str(config.port)] if config.port != DEFAULT_PORT else []
        self.start_at_log_in = StartAtLogIn(options, answered=data_dir / "log-in-answered")
        self._desktop = pages.Desktop(self.start_at_log_in, self.quit)

    def open(self, page: str = "dashboard") -> None:
        _browse(f"{self._config.local_url}{self._desktop.new_link(page)}")

    def quit(self) -> None:
        self._quitting.set()

    def run(self) -> None:
        """Until the parent quits."""
        try:
            self.start_at_log_in.follow_the_program()
            while not self._quitting.is_set():
                with closing(self._open_database()) as database:
                    self._serve(database)
        except Exception as error:
            log_failure("the program", error)
            self._say_why_it_stopped(error)

    def _open_database(self) -> Database:
        try:
            return open_database(self._data_dir)
        except damage.DamagedDatabase:
            damage.set_aside(self._data_dir / FILE_NAME)
            (self._data_dir / OPEN_REQUEST).touch()
            self._notifier.show("Feedveil needs you", damage.DAMAGED, urgent=True)
            return open_database(self._data_dir)

    def _serve(self, database: Database) -> None:
        """Until the parent quits, or the database is found to be damaged."""
        app = create_app(database, self._config)
        pages.install(app, self._desktop)
        chores = [("desktop notifications", 1, lambda: self._notify(database))]
        with serving.running(app, database, self._config, chores):
            while not self._quitting.wait(SECONDS_BETWEEN_LOOKS):
                if database.damaged and database.check_for_damage():
                    return
                if (request := self._data_dir / OPEN_REQUEST).exists():
                    request.unlink()
                    self.open()

    def _notify(self, database: Database) -> None:
        for urgent in (True, False):

            def show(_address: str | None, urgent: bool = urgent) -> bool:
                title, sentence = notifications.TITLE[urgent], notifications.SENTENCE[urgent]
                return self._notifier.show(title, sentence, urgent=urgent)

            notifications.deliver_due(database, show, urgent=urgent, on_desktop=True)

    def _say_why_it_stopped(self, error: Exception) -> None:
        cause = f"Something went wrong. The details are in {self._data_dir / 'program.log'}"
        if isinstance(error, CannotListen):
            cause = PORT_TAKEN.format(port=self._config.port)
        elif isinstance(error, DBAPIError) and is_disk_full(error):
            cause = DISK_FULL
        elif isinstance(error, FeedveilError | OSError):
            cause = str(error)
        self._notifier.show("Feedveil is not running", cause, urgent=True)
        page = self._data_dir / "problem.html"
        page.write_text(
            '<!doctype html><meta charset="utf-8"><title>Feedveil is not running</title>'
            '<body style="font: 1.1rem/1.5 system-ui; max-width: 32rem; margin: 4rem auto">'
            f"<h1>Feedveil is not running</h1><p>{escape(cause)}</p>"
            "<p>Until it runs, whatever your child shares waits in their browser.</p>",
            "utf-8",
        )
        _browse(page.as_uri()).join(5)


def _browse(url: str) -> Thread:
    """In a thread, as some browsers do not return until they are closed."""
    thread = Thread(target=webbrowser.open, args=(url,), daemon=True)
    thread.start()
    return thread
