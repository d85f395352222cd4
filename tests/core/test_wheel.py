"""A plain install, outside the checkout."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plain")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin" / "python"]
    subprocess.run([*pip, "install", "--quiet", "--no-compile", ROOT], check=True)

    def run(program, *arguments, stdin=None):
        command = [folder / "bin" / program, *arguments]
        return subprocess.run(command, input=stdin, cwd=folder, capture_output=True, text=True)

    return run


def test_scan_needs_no_extra(installed):
    result = installed("feedveil", "scan", "-", "--format", "jsonl", stdin="you are a loser\nhi\n")
    assert [json.loads(line)["flagged"] for line in result.stdout.splitlines()] == [True, False]


def test_who_needs_no_extra(installed):
    log = "sender,recipient,text,time\nkai,sam,you are a stupid loser,2026-03-14 10:00\n"
    result = installed("feedveil", "who", "-", "--format", "json", stdin=log)
    assert [sender["name"] for sender in json.loads(result.stdout)["senders"]] == ["kai"]


def test_report_needs_no_extra(installed):
    chat = "14/03/2026, 10:00 - Crane: you are a stupid loser\n"
    assert "stupid loser" in installed("feedveil", "report", "-", "--me", "Wren", stdin=chat).stdout


@pytest.mark.parametrize("module", ["torch", "sklearn", "flask", "server", "export", "core"])
def test_nothing_heavy_or_stray_is_installed(installed, module):
    assert "ModuleNotFoundError" in installed("python", "-c", f"import {module}").stderr


@pytest.mark.parametrize(("command", "extra"), [("serve", "server"), ("export", "export")])
def test_a_command_names_its_missing_extra(installed, command, extra):
    assert command in installed("feedveil", "--help").stdout
    result = installed("feedveil", command)
    assert (result.returncode, f"needs the [{extra}] extra" in result.stderr) == (1, True)
