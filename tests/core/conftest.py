import pytest
from click.testing import CliRunner

from feedveil import Detector
from feedveil.cli import main


@pytest.fixture(scope="session")
def detector():
    return Detector()


@pytest.fixture
def feedveil():
    def run(*arguments, stdin=None):
        return CliRunner().invoke(main, map(str, arguments), stdin, catch_exceptions=False)

    return run
