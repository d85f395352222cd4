"""A throw-away PostgreSQL cluster on loopback, from the installed binaries."""

import os
import secrets
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg

from support.server import free_port


def find_binaries():
    """The folder of the newest installed server, or None. Debian keeps it off the PATH."""
    if on_path := shutil.which("initdb"):
        return Path(on_path).parent
    debian = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    return max(
        (path.parent for path in debian), key=lambda bin: float(bin.parent.name), default=None
    )


@contextmanager
def cluster(binaries, *, durable=False):
    """Yields a function that makes an empty database and returns its URL."""
    user = "postgres" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
    port, password = free_port(), secrets.token_hex()
    with TemporaryDirectory(prefix="feedveil-postgres-") as folder:
        Path(folder, "password").write_text(password)
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [binaries / program, "-D", "data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        def new_database():
            name = f"test_{secrets.token_hex(4)}"
            with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
                connection.execute(f"CREATE DATABASE {name}")
            return f"{server}/{name}"

        server = f"postgresql://feedveil:{password}@127.0.0.1:{port}"
        run("initdb", "-Ufeedveil", "--pwfile=password", "-Amd5", "-EUTF8", "--no-locale", "-N")
        options = f"-h 127.0.0.1 -p {port} -k '' {'' if durable else '-F'}"
        run("pg_ctl", "start", "--wait", "-l", "log", "-o", options)
        try:
            yield new_database
        finally:
            run("pg_ctl", "stop", "--wait", "-m", "immediate")
