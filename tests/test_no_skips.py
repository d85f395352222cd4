"""The suite's own rules, tried on a small suite with our conftest.py."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

SUITE = """
import pytest

def test_runs(): pass

def test_skips(): pytest.skip("no such tool")

@pytest.mark.skipif(True, reason="another system")
def test_is_marked(): pass

@pytest.mark.shared_files
def test_needs_saved_pages(): pass
"""


def test_ci_fails_on_a_skip_and_leaves_out_what_needs_the_shared_folder(tmp_path):
    tests = tmp_path / "project" / "tests"
    tests.mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("conftest.py"), tests)
    (tests / "test_some.py").write_text(SUITE)
    (tests / "test_whole_file.py").write_text("import pytest; pytest.importorskip('no_such')")

    def summary(ci):
        options = ["-q", "--disable-plugin-autoload", "--continue-on-collection-errors"]
        command = [sys.executable, "-m", "pytest", *options, "-o", "markers=shared_files"]
        env = os.environ | {"CI": ci}
        run = subprocess.run(command, cwd=tests, env=env, capture_output=True, text=True)
        return run.returncode, run.stdout.splitlines()[-1].partition(" in ")[0]

    assert summary("true") == (1, "1 failed, 1 passed, 1 deselected, 2 errors")
    (tmp_path / "shared").mkdir()
    assert summary("") == (0, "2 passed, 3 skipped")
