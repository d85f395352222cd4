"""Having the operating system start the program when the parent logs in."""

import plistlib
import re
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_config_path


class StartAtLogIn:
    def __init__(self, options: list[str], answered: Path) -> None:
        module = [] if getattr(sys, "frozen", False) else ["-m", "feedveil_desktop"]
        self._command = [sys.executable, *module, *options]
        self._answered = answered
        self.on_change: Callable[[], None] = lambda: None

    def is_on(self) -> bool:
        return _is_registered()

    def is_answered(self) -> bool:
        return self._answered.exists()

    def switch(self, *, on: bool) -> None:
        if on:
            _register(self._command)
        else:
            with suppress(FileNotFoundError):
                _unregister()
        self._answered.touch()
        self.on_change()

    def follow_the_program(self) -> None:
        """It may have been moved, or replaced by a newer one in another folder."""
        if self.is_on() and self.is_answered():
            _register(self._command)


if sys.platform == "win32":
    import winreg

    def _run_key() -> winreg.HKEYType:
        path = r"Software\Microsoft\Windows\CurrentVersion\Run"
        return winreg.CreateKey(winreg.HKEY_CURRENT_USER, path)

    def _is_registered() -> bool:
        with suppress(FileNotFoundError), _run_key() as key:
            return bool(winreg.QueryValueEx(key, "Feedveil"))
        return False

    def _register(command: list[str]) -> None:
        with _run_key() as key:
            winreg.SetValueEx(key, "Feedveil", 0, winreg.REG_SZ, subprocess.list2cmdline(command))

    def _unregister() -> None:
        with _run_key() as key:
            winreg.DeleteValue(key, "Feedveil")

else:

    def _entry() -> Path:
        if sys.platform == "darwin":
            return Path.home() / "Library/LaunchAgents/org.feedveil.parents.plist"
        return user_config_path() / "autostart/feedveil.desktop"

    def _is_registered() -> bool:
        return _entry().exists()

    def _register(command: list[str]) -> None:
        _entry().parent.mkdir(parents=True, exist_ok=True)
        _entry().write_bytes((launch_agent if sys.platform == "darwin" else desktop_entry)(command))

    def _unregister() -> None:
        _entry().unlink()


def launch_agent(command: list[str]) -> bytes:
    agent = {"Label": "org.feedveil.parents", "ProgramArguments": command, "RunAtLoad": True}
    return plistlib.dumps(agent)


def desktop_entry(command: list[str]) -> bytes:
    """The Desktop Entry Specification escapes each argument, and then the line as a whole."""
    quoted = " ".join('"' + re.sub(r'["`$\\]', r"\\\g<0>", word) + '"' for word in command)
    line = quoted.replace("\\", "\\\\").replace("%", "%%")
    return f"[Desktop Entry]\nType=Application\nName=Feedveil\nExec={line}\n".encode()
