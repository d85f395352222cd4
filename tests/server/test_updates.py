import hashlib
import json
import re
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from joserfc import jws
from joserfc.jwk import OKPKey

from feedveil.bundle import SHIPPED_BUNDLE
from feedveil.cli import main
from feedveil_server import updates

SITES = Path(__file__).parents[2] / "extension/sites"


def bundle_with(folder, **changes):
    shutil.copytree(SHIPPED_BUNDLE, folder)
    manifest = json.loads((folder / "manifest.json").read_text())
    (folder / "manifest.json").write_text(json.dumps({**manifest, **changes}))
    return folder


def offered(site):
    """The current update, as a device that has never paired verifies it."""
    key = OKPKey.import_key(site.http().get("/api/v1/updates/key").json())
    token = site.http().get("/api/v1/updates/latest").raise_for_status().text
    signed = jws.deserialize_compact(token, key, algorithms=["Ed25519"])
    assert signed.protected == {"alg": "Ed25519", "typ": "feedveil-update"}
    return json.loads(signed.payload)


def test_a_published_bundle_is_offered_with_the_site_rules(site):
    assert site.http().get("/api/v1/updates/latest").json()["error"] == "not_found"
    assert site.run("publish", SHIPPED_BUNDLE).exit_code == 0
    files = {}
    for name, listed in offered(site)["files"].items():
        files[name] = site.http().get(f"/api/v1/updates/files/{listed['sha256']}").content
        assert listed == {
            "sha256": hashlib.sha256(files[name]).hexdigest(),
            "size": len(files[name]),
        }
    rules = json.loads(files.pop("sites.json"))
    assert rules == {path.stem: json.loads(path.read_bytes()) for path in SITES.glob("*.json")}
    assert files == {name: (SHIPPED_BUNDLE / name).read_bytes() for name in files}
    assert files.keys() == {"manifest.json", *json.loads(files["manifest.json"])["files"]}


def test_every_listed_file_goes_in_a_format_that_the_first_release_declines(site, monkeypatch):
    def format_of(**more):
        names = ["tokenizer.json", "model.onnx", "sites.json"]
        files = {"manifest.json": b'{"version": "1"}', **dict.fromkeys(names, b"{}"), **more}
        with site.database.writing() as session:
            updates.publish(session, files)
        assert offered(site)["files"].keys() == files.keys()
        return offered(site)["format"]

    assert (format_of(), format_of(second=b"more")) == (1, 2)
    monkeypatch.setattr(updates, "LARGEST_UPDATE", 1000)
    assert "over the 32 MiB" in site.run("publish", SHIPPED_BUNDLE).output


def test_a_mistyped_folder_makes_no_new_server(tmp_path):
    command = ["publish", str(SHIPPED_BUNDLE), "--data-dir", str(tmp_path / "typo")]
    assert "There is no Feedveil server in" in CliRunner().invoke(main, command).output
    assert list(tmp_path.iterdir()) == []


def test_one_public_key_is_pinned_by_pairing_and_by_the_follow_link(site, parent, device):
    thumbprint = re.search(r"/follow#(\S+)", site.run("publish", SHIPPED_BUNDLE).output)[1]
    key = site.http().get("/api/v1/updates/key").json()
    assert key.keys() == {"kty", "crv", "x"}
    assert key == device.update_key
    assert OKPKey.import_key(key).thumbprint() == thumbprint
    assert thumbprint in parent.read("/settings")


def test_going_back_offers_the_old_files_under_a_higher_version(site, tmp_path):
    site.run("publish", bundle_with(tmp_path / "good", version="good"))
    good = offered(site)
    unchanged = {"If-None-Match": site.http().get("/api/v1/updates/latest").headers["ETag"]}
    assert site.http().get("/api/v1/updates/latest", headers=unchanged).status_code == 304

    site.run("publish", bundle_with(tmp_path / "worse", version="worse"))
    worse = offered(site)
    assert site.http().get("/api/v1/updates/latest", headers=unchanged).status_code == 200
    assert re.search(f"worse\n.*{good['version']}.*good", site.run("publish", "--list").output)

    assert "No update has version 1." in site.run("publish", "--back-to", 1).output
    site.run("publish", "--back-to", good["version"])
    again = offered(site)
    assert (again["model"], again["files"]) == ("good", good["files"])
    assert good["version"] < worse["version"] < again["version"]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"files": {"model.onnx": "0", "tokenizer.json": "0"}}, "damaged"),
        ({"format": 99}, "too new"),
        ({"thresholds": dict.fromkeys(["relaxed", "balanced", "strict"], 1e-30)}, "flags harmless"),
    ],
)
def test_a_bad_bundle_is_not_published(site, tmp_path, changes, cause):
    result = site.run("publish", bundle_with(tmp_path / "bundle", **changes))
    assert (result.exit_code, cause in result.output) == (1, True)
    assert site.stored("updates") == site.stored("update_files") == []


def test_bad_site_rules_are_not_published(site, tmp_path):
    assert "no site rules" in site.run("publish", SHIPPED_BUNDLE, "--sites", tmp_path).output
    (tmp_path / "x.json").write_text("{")
    assert "x.json is not valid" in site.run("publish", SHIPPED_BUNDLE, "--sites", tmp_path).output
    assert site.stored("updates") == []
