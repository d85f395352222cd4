import pytest


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("FEEDVEIL_CACHE_DIR", str(tmp_path / "cache"))
