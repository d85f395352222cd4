"""What a double click runs."""

import logging
import os
import signal
import sys
from pathlib import Path

import click
from filelock import FileLock, Timeout

from feedveil_desktop import OPEN_REQUEST
from feedveil_server.commands.options import data_dir_option
from feedveil_server.config import DEFAULT_PORT, Config

LARGEST_LOG = 2**20


@click.command()
@data_dir_option
@click.option("--port", type=click.IntRange(1, 65535), default=DEFAULT_PORT, show_default=True)
@click.option("--no-browser", is_flag=True, help="Start in the tray only, as at log-in.")
def main(data_dir: Path, port: int, no_browser: bool) -> None:
    """Run Feedveil's family server, or open the dashboard of the one that is running."""
    data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not no_browser:
        (data_dir / OPEN_REQUEST).touch()  # Whichever launch holds the lock will see it.
    try:
        with FileLock(data_dir / "program.lock", timeout=0):
            _run(data_dir.resolve(), Config(port=port))
    except Timeout:
        pass


def _run(data_dir: Path, config: Config) -> None:
    _log_to(data_dir / "program.log")
    if getattr(sys, "frozen", False):
        _adapt_the_environment()
    # Imported late, so that a second launch is quick.
    from feedveil_desktop import tray
    from feedveil_desktop.program import Program

    program = Program(data_dir, config)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: program.quit())
    tray.show_while_running(program)


def _log_to(path: Path) -> None:
    """A program with no console has no standard error, and libraries write there."""
    mode = "w" if path.exists() and path.stat().st_size > LARGEST_LOG else "a"
    sys.stdout = sys.stderr = path.open(mode, buffering=1, encoding="utf-8")
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")


def _adapt_the_environment() -> None:
    import certifi

    # PyInstaller points this at our libraries, with which the parent's browser may not start.
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.get("LD_LIBRARY_PATH_ORIG"):
        os.environ["LD_LIBRARY_PATH"] = original
    # Our OpenSSL looks for certificates where the computer that built it kept them.
    os.environ.setdefault("SSL_CERT_FILE", certifi.where())


if __name__ == "__main__":
    main()
