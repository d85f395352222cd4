import dataclasses
import functools
import hashlib
import threading
from collections import Counter
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from feedveil import FeedveilError
from feedveil_export.data.corpus import sources_with_closed_licences
from feedveil_export.data.public import SOURCES, read_source
from feedveil_export.data.public.catalog import CATALOG, DataSet

CONTENT = b"text,label\nhello,0\n"
SHARED_DATA = Path(__file__).parents[3] / "shared" / "data"
TOY = DataSet(
    "toy", "", "", True, "a/b", "c0", {"data/toy.csv": hashlib.sha256(CONTENT).hexdigest()}
)


@pytest.fixture
def served(tmp_path, monkeypatch):
    monkeypatch.delenv("FEEDVEIL_DATA_DIR", raising=False)
    monkeypatch.setenv("FEEDVEIL_CACHE_DIR", str(tmp_path / "cache"))
    file = tmp_path / "a/b/c0/data/toy.csv"
    file.parent.mkdir(parents=True)
    file.write_bytes(CONTENT)
    handler = functools.partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield dataclasses.replace(TOY, host=f"http://127.0.0.1:{server.server_port}"), file
        server.shutdown()


def test_a_download_is_checked_and_then_cached(served):
    data, file = served
    assert list(data.rows("toy.csv")) == [{"text": "hello", "label": "0"}]
    file.unlink()
    assert data.path("toy.csv").read_bytes() == CONTENT


def test_an_altered_download_is_refused_and_not_kept(served):
    data, file = served
    file.write_bytes(CONTENT + b"more")
    with pytest.raises(FeedveilError, match="SHA-256 differs"):
        data.path("toy.csv")
    file.unlink()
    with pytest.raises(FeedveilError, match=r"Could not download .*FEEDVEIL_DATA_DIR"):
        data.path("toy.csv")


def test_a_local_folder_is_checked_too(tmp_path, monkeypatch):
    monkeypatch.setenv("FEEDVEIL_DATA_DIR", str(tmp_path))
    with pytest.raises(FeedveilError, match="is missing"):
        TOY.path("toy.csv")
    file = tmp_path / "a/b/data/toy.csv"
    file.parent.mkdir(parents=True)
    file.write_bytes(b"other")
    with pytest.raises(FeedveilError, match="SHA-256 differs"):
        TOY.path("toy.csv")
    file.write_bytes(CONTENT)
    assert TOY.path("toy.csv") == file


def test_every_source_is_in_the_catalog_with_a_licence():
    assert all(CATALOG[name].licence and CATALOG[name].citation for name in SOURCES)
    assert {"askfm", "olid"} <= set(sources_with_closed_licences())
    assert "goemotions" not in sources_with_closed_licences()


@pytest.mark.shared_files
def test_the_readers_give_the_published_counts(monkeypatch):
    monkeypatch.setenv("FEEDVEIL_DATA_DIR", str(SHARED_DATA))

    def labels(name, split):
        return Counter(example.label for example in read_source(name) if example.split == split)

    assert labels("impermium", "test") == {0: 1954, 1: 693}
    assert labels("olid", "test") == {0: 682, 1: 178}
    assert labels("hatecheck", "test") == {0: 1165 - 127, 1: 2563 + 127}
    assert labels("edos", "train").keys() == {None, 1}, "not sexist is unknown, not harmless"
    assert all(next(read_source(name)).text for name in SOURCES)
