"""A real `feedveil serve`, in a process of its own on loopback."""

import re
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx2

from support.parent import Parent

FEEDVEIL = Path(sys.executable).with_name("feedveil")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(check, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "Gave up waiting."
        time.sleep(0.02)
    return result


def http_client(url, **options):
    return httpx2.Client(
        base_url=url, **{"trust_env": False, "timeout": 60, "verify": False, **options}
    )


def run_command(arguments):
    """Run `feedveil` in this process, which suits one that was forked for it."""
    from feedveil.cli import main

    main(arguments)


def _hear_interrupts():
    """A shell's background job ignores Ctrl-C, and its children would inherit that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Server:
    """Use it in a `with` block. `options` are more of `feedveil serve`'s."""

    def __init__(self, folder, *options, database_url=None):
        Path(folder).mkdir(parents=True, exist_ok=True)
        self.data_dir = Path(folder, "data")
        self.data_options = ["--data-dir", str(self.data_dir)]
        if database_url:
            self.data_options += ["--database-url", database_url]
        self.options = [str(option) for option in options]
        self.port = free_port()
        self._output = Path(folder, "output.txt")
        self._output.touch()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        """All that it has printed and logged."""
        return self._output.read_text()

    @property
    def setup_link(self):
        return re.findall(r"http\S+/join/\S+", self.output)[-1]

    def arguments(self):
        return [
            "serve",
            "--no-browser",
            "--port",
            str(self.port),
            *self.data_options,
            *self.options,
        ]

    def start(self, port=None):
        """Also starts it again after `stop`, on the same port unless given another."""
        self.port = port or self.port
        starts = self.output.count("Ctrl-C")
        with self._output.open("a") as output:
            command = [FEEDVEIL, *self.arguments()]
            self.process = subprocess.Popen(
                command, stdout=output, stderr=output, preexec_fn=_hear_interrupts
            )
        wait_for(lambda: self.output.count("Ctrl-C") > starts or self.process.poll() is not None)
        assert self.process.poll() is None, self.output
        return self

    def stop(self):
        self.process.terminate()
        return self.process.wait(30)

    def http(self):
        return http_client(self.url)

    def set_up(self, **details):
        """Open the set-up link, and return the signed-in Parent."""
        return Parent(self.http()).join(self.setup_link, **details)

    def run(self, command, *arguments, input=None):
        """Run another `feedveil` command, such as publish, on this server's data."""
        line = [FEEDVEIL, command, *map(str, arguments), *self.data_options]
        return subprocess.run(line, input=input, capture_output=True, text=True)

    def publish(self, *arguments):
        """Returns the link for following its updates."""
        result = self.run("publish", *arguments, "--port", self.port)
        assert result.returncode == 0, result.stderr
        return re.search(r"http\S+/follow#\S+", result.stdout)[0]

    def stored(self, table):
        """Every row of a table, such as items, alerts, daily_counts or devices, as dicts."""
        from feedveil_server.storage.database import open_database
        from feedveil_server.storage.models import Base

        database = open_database(self.data_dir, *self.data_options[3:])
        with database.session() as session:
            rows = [row._asdict() for row in session.execute(Base.metadata.tables[table].select())]
        database.close()
        return rows
