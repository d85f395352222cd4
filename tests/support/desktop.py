"""A Linux desktop of its own, with a tray and notifications, and the built program on it."""

import os
import re
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

from support.server import free_port, wait_for

PROGRAM = Path(__file__).parents[2] / "dist/Feedveil/Feedveil"
TOOLS = ["Xvfb", "dbus-daemon", "dunst", "trayer", "xdotool"]


def missing_tools():
    return [tool for tool in TOOLS if not shutil.which(tool)]


class Desktop(ExitStack):
    """Its browser only notes each address that it is asked to open."""

    def __init__(self, home):
        super().__init__()
        self.home, self.port = home, free_port()
        self.data_dir = home / ".local/share/feedveil/server"
        self._opened, self._taken = home / "opened.txt", 0
        self._opened.touch()
        browser = home / "browser"
        browser.write_text(f'#!/bin/sh\necho "$1" >> {self._opened}\n')
        browser.chmod(0o700)
        # With nothing on the path, there is no Python to find.
        self.environment = {"HOME": str(home), "BROWSER": str(browser), "PATH": str(home / "none")}

    def start(self):
        display = self._first_line("Xvfb", "-displayfd", "1", "-screen", "0", "900x400x24")
        self.environment["DISPLAY"] = f":{display}"
        bus = ["--session", "--print-address", f"--address=unix:dir={self.home}"]
        self.environment["DBUS_SESSION_BUS_ADDRESS"] = self._first_line("dbus-daemon", *bus)
        self._run(shutil.which("trayer"), "--edge", "bottom", stderr=subprocess.DEVNULL)
        wait_for(lambda: self._xdotool("search", "--onlyvisible", "--class", "trayer"))
        with (self.home / "notifications.txt").open("w") as shown:
            self._run(shutil.which("dunst"), "-print", stdout=shown, stderr=subprocess.DEVNULL)
        return self

    def launch(self):
        return self._run(PROGRAM, "--port", str(self.port))

    def log_in(self):
        """Run what a desktop would start at log-in."""
        entry = (self.home / ".config/autostart/feedveil.desktop").read_text()
        return self._run("/bin/sh", "-c", "exec " + re.search("Exec=(.*)", entry)[1])

    def opened_address(self):
        """The next address that the program opens in the browser."""
        wait_for(lambda: len(self._opened.read_text().split()) > self._taken)
        self._taken += 1
        return self._opened.read_text().split()[self._taken - 1]

    def click_tray_icon(self):
        icon = wait_for(lambda: self._xdotool("search", "--onlyvisible", "--name", "^Feedveil$"))
        self._xdotool("mousemove", "--window", icon, "8", "8", "click", "1")

    def click_notification(self):
        shown = wait_for(lambda: self._xdotool("search", "--onlyvisible", "--class", "Dunst"))
        self._xdotool("mousemove", "--window", shown, "30", "20", "click", "2")

    def notifications(self):
        """The title, sentence and urgency of each."""
        printed = (self.home / "notifications.txt").read_text()
        return re.findall(r"summary: '(.*?)'\s+body: '(.*?)'\n.*?urgency: (\w+)", printed, re.S)

    def _xdotool(self, *arguments):
        environment = {**os.environ, "DISPLAY": self.environment["DISPLAY"]}
        done = subprocess.run(["xdotool", *arguments], env=environment, capture_output=True)
        return done.stdout.decode().partition("\n")[0]

    def _first_line(self, tool, *arguments):
        environment = {**self.environment, "PATH": os.environ["PATH"]}
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "env": environment}
        return self._run(tool, *arguments, **options).stdout.readline().decode().strip()

    def _run(self, *command, **options):
        options = {"env": self.environment, "cwd": self.home, **options}
        process = self.enter_context(subprocess.Popen(command, **options))
        self.callback(_stop, process)
        return process


def _stop(process):
    process.terminate()
    try:
        process.wait(20)
    finally:
        process.kill()
