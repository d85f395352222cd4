import hashlib
import json
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from feedveil import Detector, FeedveilError
from feedveil.bundle import SHIPPED_BUNDLE, load_bundle

# One tiny bundle for each released format. Never edit one; add the next beside it. A text scores
# as its worst word does (loser 0.9, stab 0.8, uninvited 0.4), less a thousandth for each token.
STORED = sorted((Path(__file__).parent / "fixtures").glob("bundle-*"))
MANIFEST = json.loads((STORED[-1] / "manifest.json").read_text())
reusing_the_copy = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture
def bundle_copy(tmp_path):
    return shutil.copytree(STORED[-1], tmp_path / "bundle")


def write_manifest(folder, **changes):
    (folder / "manifest.json").write_text(json.dumps({**MANIFEST, **changes}))


@pytest.mark.parametrize("folder", STORED, ids=lambda folder: folder.name)
def test_a_stored_bundle_gives_the_verdicts_that_it_always_gave(folder):
    texts = ["L0SER", "uninvited", "hi " * 50 + "stab", ""]
    verdicts = Detector(folder).predict(texts)
    assert [(v.category, v.urgent) for v in verdicts] == [
        ("insult", False),
        (None, False),
        ("threat", True),
        (None, False),
    ]
    assert [v.score for v in verdicts] == pytest.approx([0.9 * 0.999, 0.4 * 0.999, 0.8 * 0.899, 0])
    assert Detector(folder, "strict").predict(["uninvited"])[0].category == "exclusion"


def test_the_shipped_bundle_keeps_to_its_sizes():
    sizes = {file.name: file.stat().st_size for file in SHIPPED_BUNDLE.iterdir()}
    assert sum(sizes.values()) <= 24_000_000


@pytest.mark.parametrize("name", ["model.onnx", "tokenizer.json", "manifest.json"])
@pytest.mark.parametrize("damage", ["cut", "missing"])
def test_damage_gets_a_one_line_error(feedveil, bundle_copy, name, damage):
    file = bundle_copy / name
    file.unlink() if damage == "missing" else file.write_bytes(file.read_bytes()[:-40])
    result = feedveil("check", "hello", "--bundle", bundle_copy)
    (line,) = result.output.splitlines()
    assert result.exit_code == 1
    assert f"is damaged: {name}" in line


def test_a_newer_format_asks_for_an_upgrade(bundle_copy):
    (bundle_copy / "manifest.json").write_text('{"format": 3}')
    with pytest.raises(FeedveilError, match=r"too new.*Upgrade"):
        load_bundle(bundle_copy)


def test_a_model_that_matches_its_hash_but_cannot_run_is_damaged(bundle_copy):
    (bundle_copy / "model.onnx").write_bytes(b"not a model")
    digest = hashlib.sha256(b"not a model").hexdigest()
    write_manifest(bundle_copy, files={**MANIFEST["files"], "model.onnx": digest})
    with pytest.raises(FeedveilError, match="does not run"):
        Detector(bundle_copy)


@reusing_the_copy
@given(
    st.sampled_from(sorted(MANIFEST)),
    st.sampled_from([None, "", -1, 0, 1.5, [], {}, [[]], {"balanced": 0.5}, float("nan")]),
)
def test_any_impossible_field_is_refused(bundle_copy, field, value):
    assume((field, value) not in [("sentence_ends", []), ("sentence_floor", 0)])
    write_manifest(bundle_copy, **{field: value})
    with pytest.raises(FeedveilError):
        load_bundle(bundle_copy)


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=5,
)


@reusing_the_copy
@given(st.sampled_from(sorted(MANIFEST)), ANY_JSON)
def test_whatever_a_field_holds_the_bundle_works_or_is_refused(bundle_copy, field, value):
    write_manifest(bundle_copy, **{field: value})
    with suppress(FeedveilError):
        [verdict] = Detector(bundle_copy).predict(["hi " * 9 + "loser"])
        assert verdict.score == pytest.approx(0.9 * 0.981)


@reusing_the_copy
@given(st.sampled_from(["model.onnx", "tokenizer.json"]), st.integers(0), st.integers(0, 7))
def test_a_change_to_any_bit_is_noticed(bundle_copy, name, place, bit):
    shutil.copytree(STORED[-1], bundle_copy, dirs_exist_ok=True)
    content = bytearray((bundle_copy / name).read_bytes())
    content[place % len(content)] ^= 1 << bit
    (bundle_copy / name).write_bytes(content)
    with pytest.raises(FeedveilError, match=f"{name} does not match"):
        load_bundle(bundle_copy)


def test_a_deeply_nested_manifest_is_refused(bundle_copy):
    (bundle_copy / "manifest.json").write_text("[" * 100_000)
    with pytest.raises(FeedveilError, match="is not valid"):
        load_bundle(bundle_copy)


def test_a_file_with_no_end_is_refused(bundle_copy):
    (bundle_copy / "model.onnx").unlink()
    (bundle_copy / "model.onnx").symlink_to("/dev/zero")
    with pytest.raises(FeedveilError, match="is over 64,000,000 bytes"):
        load_bundle(bundle_copy)
