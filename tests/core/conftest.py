import shutil

import pytest
from click.testing import CliRunner

from feedveil import Detector
from feedveil.bundle import SHIPPED_BUNDLE
from feedveil.cli import main


@pytest.fixture(scope="session")
def detector():
    return Detector()


@pytest.fixture
def bundle_copy(tmp_path):
    return shutil.copytree(SHIPPED_BUNDLE, tmp_path / "bundle")


@pytest.fixture
def feedveil():
    def run(*arguments, stdin=None):
        return CliRunner().invoke(main, map(str, arguments), stdin, catch_exceptions=False)

    return run
