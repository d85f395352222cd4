import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def test_the_python_pages_examples_run():
    (program,), (commands,) = blocks("docs/python.md", "python"), blocks("docs/python.md", "sh")
    subprocess.run([sys.executable, "-c", program], check=True)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    output = subprocess.check_output(["sh", "-ec", commands], env={**os.environ, "PATH": path})
    assert b'"category": "exclusion"' in output


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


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
