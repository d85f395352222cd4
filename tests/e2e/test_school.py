"""A school's policy, as Firefox reads it from the user's own folder.

Chromium reads policies only from folders of the whole machine, which a test must leave alone.
"""

import json
from contextlib import closing

import pytest
from browsers import built_extension

from support.added_sites import allow_in_firefox
from support.app import INSULT, ask, covers
from support.browser import eventually
from support.firefox import Firefox
from support.server import Server

RESTART = """
  const { AddonManager } = ChromeUtils.importESModule("resource://gre/modules/AddonManager.sys.mjs");
  return AddonManager.getAddonByID(arguments[0]).then((addon) => addon.reload());
"""
SAYS = "(words) => document.body.textContent.includes(words)"
STRICTNESS = "async () => (await browser.storage.local.get()).settings?.strictness"


@pytest.fixture
def firefox(tmp_path, monkeypatch):
    with monkeypatch.context() as changed:
        changed.setenv("HOME", str(tmp_path))
        firefox = Firefox()
    with closing(firefox):
        yield firefox


def set_policy(firefox, home, **policy):
    """Firefox reads it only when the extension starts. Gives the Settings page."""
    file = home / ".mozilla" / "managed-storage" / f"{firefox.addon_id}.json"
    file.parent.mkdir(parents=True, exist_ok=True)
    about = {"name": firefox.addon_id, "description": "Policy", "type": "storage"}
    file.write_text(json.dumps({**about, "data": policy}))
    firefox.close_tabs()
    with firefox.marionette.using_context("chrome"):
        firefox.marionette.execute_script(RESTART, [firefox.addon_id])
    return firefox.open_extension_page("app.html#settings")


def test_a_school_sets_defaults_and_updates_but_cannot_pair_or_overrule(firefox, tmp_path):
    with Server(tmp_path / "server") as server:
        teacher = server.set_up()
        settings = set_policy(
            firefox,
            tmp_path,
            defaultStrictness="strict",
            extraSites=["https://Forum.School.test/boards"],
            updateLink=server.publish(built_extension("firefox") / "model"),
            pairingLink=teacher.pairing_link(teacher.add_child()),
        )
        settings.wait(STRICTNESS, equals="strict")
        settings.wait(SAYS, "pairingLink is not something that a school can set")
        settings.wait(SAYS, "+ forum.school.test")
        eventually(lambda: ask(settings, "family")["installed"] is not None, timeout=60)
        assert ask(settings, "family")["pairings"] == []

        allow_in_firefox(firefox, "forum.school.test", "www.forum.school.test")
        settings.wait(SAYS, "✓ forum.school.test")
        forum = firefox.open("https://forum.school.test/", f"<!doctype html><p>{INSULT}</p>")
        eventually(lambda: covers(forum), 1)
        assert server.stored("devices") == server.stored("items") == []

    ask(settings, "changeSettings", {"strictness": "balanced"})
    settings = set_policy(firefox, tmp_path, defaultStrictness="relaxed", extraSites="one.test")
    settings.wait(SAYS, "extraSites must be a list")
    eventually(lambda: ask(settings, "family")["source"], None)
    assert settings.run(STRICTNESS) == "balanced"
