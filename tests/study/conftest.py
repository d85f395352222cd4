import pytest

from feedveil_study import lexicons
from feedveil_study.ann_drl import normalisation


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("FEEDVEIL_CACHE_DIR", str(tmp_path / "cache"))


@pytest.fixture
def small_lexicons(monkeypatch):
    """In place of the catalog's word lists, which would be downloaded."""
    foul = {"bitch": lexicons.FoulWord("insult", 2.0), "fuckwit": lexicons.FoulWord("insult", 2.5)}
    monkeypatch.setattr(lexicons, "foul_words", lambda: foul)
    monkeypatch.setattr(normalisation, "slang", lambda: {"u": "you", "idk": "i don't know"})
