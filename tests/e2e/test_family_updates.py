"""Signed updates reach a running Chromium, and bad ones leave its model working."""

import hashlib
import json
import shutil

import pytest
from browsers import EXTENSION_SOURCE, built_extension
from joserfc import jws
from joserfc.jwk import OKPKey

from feedveil_server import updates
from feedveil_server.storage.database import open_database
from support.app import INSULT, KIND, covers, open_feed, start_afresh
from support.browser import eventually
from support.family import FamilyPage
from support.relay import Relay
from support.server import Server

NEW_SLANG = "have a zorblat day"


def make_bundle(folder, version, **manifest_changes):
    """The packaged bundle, with a tokenizer that reads one made-up word as an insult."""
    shutil.copytree(built_extension("chrome") / "model", folder)
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    slang = {"type": "Replace", "pattern": {"String": NEW_SLANG}, "content": INSULT}
    tokenizer["normalizer"] = {"type": "Sequence", "normalizers": [slang, tokenizer["normalizer"]]}
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    manifest = json.loads((folder / "manifest.json").read_bytes())
    for name in manifest["files"]:
        manifest["files"][name] = hashlib.sha256((folder / name).read_bytes()).hexdigest()
    manifest |= {"version": version, **manifest_changes}
    (folder / "manifest.json").write_text(json.dumps(manifest))
    return folder


def sign_unchecked(server, bundle, sites=b"{}"):
    """As a server would whose owner had removed the checks from `feedveil publish`."""
    files = {path.name: path.read_bytes() for path in bundle.iterdir() if path.suffix != ".md"}
    database = open_database(server.data_dir)
    with database.writing() as session:
        updates.publish(session, {**files, "sites.json": sites})
    database.close()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture(scope="module")
def follow_link(server):
    return server.publish(built_extension("chrome") / "model")


@pytest.fixture
def relay(server):
    with Relay(server) as relay:
        yield relay


@pytest.fixture
def family(chromium):
    start_afresh(chromium)
    yield FamilyPage(chromium)
    FamilyPage(chromium).leave_everything()


def follow(family, link):
    family.page.get_by_text("Follow a server's updates").click()
    family.page.get_by_label("Update link or address").fill(link)
    family.press("Follow")


def flags(family):
    assessments = family.ask("assess", {"texts": [KIND, INSULT, NEW_SLANG]})
    return [assessment["category"] is not None for assessment in assessments]


def site_names(family):
    return {site["id"]: site["name"] for site in family.ask("sites")}


def test_publishing_changes_the_model_and_rules_of_a_running_extension(
    chromium, family, server, relay, follow_link, tmp_path
):
    packaged_names = site_names(family)
    follow(family, relay.through(follow_link))
    family.says("Last checked")
    first_version = family.ask("family")["installed"]["version"]
    feed = open_feed(chromium, ("kai", INSULT), ("ash", NEW_SLANG), ("friend", KIND))
    eventually(lambda: covers(feed), 1)

    rule = json.loads((EXTENSION_SOURCE / "sites" / "x.json").read_bytes())
    (tmp_path / "x.json").write_text(json.dumps({**rule, "name": "X, redesigned"}))
    server.publish(make_bundle(tmp_path / "bundle", "knows-slang"), "--sites", tmp_path)
    family.tab.run("() => chrome.alarms.create('family-updates', {when: Date.now()})")
    family.says("You have the model knows-slang")
    feed.page.bring_to_front()
    eventually(lambda: covers(feed), 2)

    chromium.stop_worker()
    assert family.ask("health")["modelVersion"] == "knows-slang"
    assert site_names(family) == {**packaged_names, "x": "X, redesigned"}

    relay.passages.clear()
    family.ask("checkForUpdate")
    assert [passage.status for passage in relay.passages if passage.method == "GET"] == [304]

    assert server.run("publish", "--back-to", first_version).returncode == 0
    family.ask("checkForUpdate")
    assert flags(family) == [False, True, False]
    assert family.ask("family")["pairings"] == server.stored("devices") == []


def test_a_bad_update_leaves_the_old_model_working(
    chromium, family, server, relay, follow_link, tmp_path
):
    older = server.http().get("/api/v1/updates/latest").content
    sign_unchecked(server, make_bundle(tmp_path / "good", "good"))
    follow(family, relay.through(follow_link))
    family.says("You have the model good")

    def assert_refused(reason):
        family.ask("checkForUpdate")
        assert reason in family.ask("family")["source"]["problem"]
        assert family.ask("health")["modelVersion"] == "good"
        assert flags(family) == [False, True, True]

    def spoil(is_meant, change):
        relay.spoil = lambda p: change(p.reply) if is_meant(p) else p.reply

    def signed_by_another(signed):
        offer = jws.extract_compact(signed)
        key = OKPKey.generate_key("Ed25519")
        return jws.serialize_compact(offer.headers(), offer.payload, key, ["Ed25519"]).encode()

    bundle = make_bundle(tmp_path / "next", "next")
    model = (bundle / "model.onnx").read_bytes()
    for is_meant, change, reason in [
        (lambda p: p.reply == model, lambda body: body[:-1000], "incomplete"),
        (lambda p: p.reply == model, lambda body: body[:-1] + bytes([body[-1] ^ 1]), "altered"),
        (lambda p: p.reply == model, lambda body: body + b"more", "more than it should"),
        (lambda p: p.path.endswith("/latest"), signed_by_another, "not signed"),
        (lambda p: p.path.endswith("/latest"), lambda _: older, "older"),
    ]:
        sign_unchecked(server, bundle)
        spoil(is_meant, change)
        assert_refused(reason)

    relay.spoil = lambda passage: passage.reply
    sign_unchecked(server, bundle, sites=b'{"x": {"name": "X"}}')
    assert_refused("site rules are damaged")
    levels = ["relaxed", "balanced", "strict"]
    for number, (change, reason) in enumerate(
        [
            ({"thresholds": dict.fromkeys(levels, 0)}, "flags harmless posts"),
            ({"format": 3}, "too new"),
        ]
    ):
        sign_unchecked(server, make_bundle(tmp_path / str(number), "bad", **change))
        assert_refused(reason)
    family.says("Feedveil kept the model that it has.")

    chromium.stop_worker()
    assert family.ask("health")["modelVersion"] == "good"
    family.press("Stop updates", "Stop them")
    family.says("the model that came with Feedveil")
    eventually(lambda: flags(family), [False, True, False])


def test_a_link_to_another_key_is_not_followed(family, server):
    follow(family, f"{server.url}/follow#{OKPKey.generate_key('Ed25519').thumbprint()}")
    family.says("not the one that made this link")
    assert family.ask("family")["source"] is None
