import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest

from feedveil.cli import main

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def run_in(folder, commands):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path}
    return subprocess.check_output(["sh", "-ec", commands], cwd=folder, env=environment, text=True)


def commands_in(page, program):
    """The arguments of each use of `program`, in a shell block or in the text."""
    lines = "".join(blocks(page, "sh")).splitlines()
    lines += re.findall(r"`([^`\n]+)`", page.read_text("utf-8"))
    found = (re.search(rf"(?:^|\| |bin/){program} ([^#&>]+)", line) for line in lines)
    # The API's key derivation has labels that only look like commands.
    return [shlex.split(match[1]) for match in found if match and "pairing" not in match[1]]


def test_the_python_pages_examples_run(tmp_path):
    (program,), (commands,) = blocks("docs/python.md", "python"), blocks("docs/commands.md", "sh")
    subprocess.run([sys.executable, "-c", program], check=True)
    assert '"category": "exclusion"' in run_in(tmp_path, commands)
    assert "Crane" in (tmp_path / "report.html").read_text("utf-8")


def test_the_patterns_pages_example_runs(tmp_path):
    assert "account_2" in run_in(tmp_path, blocks("docs/patterns.md", "sh")[0])
    assert "account_1" in (tmp_path / "who.svg").read_text("utf-8")


def test_the_readmes_examples_run(tmp_path):
    (tmp_path / "comments.csv").write_text("comment\nyou are a stupid ugly loser\n")
    lines = "".join(blocks("README.md", "sh")).splitlines()
    run_in(tmp_path, "\n".join(line for line in lines if re.match("feedveil (check|scan)", line)))
    assert ",true," in (tmp_path / "verdicts.csv").read_text("utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_command_option_and_target_exists(page):
    for name, *arguments in commands_in(page, "feedveil"):
        command = main if name[0] == "-" else main.get_command(click.Context(main), name)
        assert command, name
        known = {option for parameter in command.params for option in parameter.opts}
        assert set(re.findall(r"--[a-z-]+", " ".join(arguments))) <= {*known, "--help"}, name
    targets = re.findall(r"^([a-z-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    assert {target for target, *_ in commands_in(page, "make")} <= set(targets)


def test_the_architecture_names_only_what_exists():
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    for table in re.findall(r"(?:^\|.*\n)+", page, re.MULTILINE):
        heading, _, rows = table.partition("\n")
        folder = ROOT.joinpath(*re.findall(r"`(.+)`", heading))
        paths = re.findall(r"`([\w./]+(?:/|\.py|\.ts))`", rows)
        assert paths
        assert [path for path in paths if not (folder / path).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    for target, anchor in links:
        file = page.parent / target if target else page
        assert file.exists()
        assert not anchor or anchor in anchors(file), target


def test_every_setting_is_documented():
    sources = [
        file
        for name in ("core", "export", "server", "scripts")
        for file in (ROOT / name).rglob("*.py")
    ]
    settings = {
        name
        for file in sources
        for name in re.findall(r"FEEDVEIL_[A-Z_]+", file.read_text("utf-8"))
    }
    docs = "".join(page.read_text("utf-8") for page in PAGES)
    assert {name for name in settings if name not in docs} == set()
