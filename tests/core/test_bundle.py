import hashlib
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from feedveil import Detector, FeedveilError
from feedveil.bundle import SHIPPED_BUNDLE, load_bundle

MANIFEST = json.loads((SHIPPED_BUNDLE / "manifest.json").read_text())
reusing_the_copy = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def write_manifest(folder, **changes):
    (folder / "manifest.json").write_text(json.dumps({**MANIFEST, **changes}))


def test_the_shipped_bundle_is_at_most_6_mb():
    assert sum(file.stat().st_size for file in SHIPPED_BUNDLE.iterdir()) <= 6_000_000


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
    (bundle_copy / "manifest.json").write_text('{"format": 2}')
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
    st.sampled_from(sorted(MANIFEST.keys() - {"version"})),
    st.sampled_from([None, "text", -1, 0, 1.5, [], {}, [[]], {"balanced": 0.5}, float("nan")]),
)
def test_any_impossible_field_is_refused(bundle_copy, field, value):
    write_manifest(bundle_copy, **{field: value})
    with pytest.raises(FeedveilError):
        load_bundle(bundle_copy)
