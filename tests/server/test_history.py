"""What each side is told of what the other did."""

import io
import re
import shutil
import zipfile
from contextlib import closing

import pytest

from feedveil_server.storage.database import open_database
from support.device import Device, again, alert, report, threat, whole
from support.parent import Parent, words
from support.site import Site


def press(parent, page, action):
    return parent.post(re.search(f'action="([^"]+/{action})"', page.text)[1])


def all_that_can_be_read(adult, child):
    pages = [adult.get(child + tab) for tab in ("", "/log", "/senders", "/patterns", "/history")]
    pages += [adult.get(f"{child}/items/{number}") for number in adult.item_ids]
    pages += [adult.post(f"{child}/report?from=filter", **{"as": "csv"})]
    pages += [adult.post("/settings/export/training")]
    archive = zipfile.ZipFile(io.BytesIO(adult.post("/settings/export/everything").content))
    return str([*map(words, pages), *map(archive.read, archive.namelist())])


def invite_joe(site, parent):
    joe = Parent(site.http(), "joe").join(parent.invitation(), name="Joe")
    joe.item_ids = [row["id"] for row in site.stored("items")]
    return joe


def test_withdrawals_and_changes_of_level_are_dated_and_hold_no_content(parent, child, device):
    post, warning = threat(), alert()
    device.sync(reports=[post], alerts=[warning])
    parent.post(parent.items(child)[0], text="rang the school")
    device.level = "chosen"
    for _ in range(2):
        device.sync(withdraw=[post["id"], warning["id"]])
    device.sync(unpair=True)
    for page in (parent.read(child), parent.read(f"{child}/history")):
        assert re.search(
            "Sam unpaired “Chrome on Linux”. Today.*"
            "Sam withdrew 1 post and 1 alert. That also erased 1 note. Today.*"
            "Sam chose to share less.*Only posts that Sam chooses.*Sam paired",
            page,
        )
        assert page.count("withdrew") == 1
        assert not re.search("@kai|Instagram|hurt|rang|Threats", page)


def test_talking_about_an_alert_says_who_and_can_be_undone(site, parent, child, device):
    joe = invite_joe(site, parent)
    device.sync(alerts=[alert()])
    press(joe, joe.get(child), "handled")
    page = parent.get(child)
    assert re.search(r"Joe marked 1 urgent alert as talked about. Today, \d\d:\d\d", words(page))
    assert "Look at this first" not in words(page)
    after = words(press(parent, page, "undo"))
    assert "Look at this first" in after and "Mum undid that" in after


def test_an_adult_who_joins_after_the_unpairing_reads_nothing_of_it(site, parent, child, device):
    device.training = True
    device.sync(reports=[whole("a secret") for _ in range(3)], alerts=[alert(id="an-alert")])
    parent.review(parent.items(child)[0], "confirmed")
    parent.post(parent.items(child)[0], text="a secret note")
    device.sync(unpair=True)
    joe = invite_joe(site, parent)
    device.sync()
    assert not re.search(
        "secret|Kai|an-alert|Look at this first|Sam paired", all_that_can_be_read(joe, child)
    )
    assert "unpaired before Sam could be told" in joe.read(child)
    assert len(parent.items(child)) == 3


def test_a_new_adult_reads_once_the_child_has_read_that_they_joined(site, parent, child, device):
    device.share(whole("a secret"))
    joe = invite_joe(site, parent)
    assert device.tell(adults=["Mum"], reports=[whole("a secret")])["adults"] == ["Mum", "Joe"]
    assert "secret" not in all_that_can_be_read(joe, child)
    device.tell(adults=["Mum", "Joe"])
    assert len(joe.items(child)) == 2


def test_a_device_learns_of_a_deletion_and_can_send_the_post_again(parent, child, device):
    kept, post = whole(), whole()
    device.share(kept, post)
    revision = device.tell()["revision"]
    assert device.tell(revision)["inventory"] is None
    parent.post(f"{parent.items(child)[0]}/delete")
    inventory = device.tell(revision)["inventory"]
    assert (inventory["held"], inventory["deleted"]) == ([kept["id"]], [post["id"]])
    device.share(again(post, shared="by_child"))
    assert len(parent.items(child)) == 2


@pytest.fixture
def restored(site, parent, child, device, tmp_path):
    """Two posts were backed up, and one of them has been withdrawn since."""
    regretted = whole("a secret")
    device.share(regretted, whole("kept"))
    parent.item_ids = [row["id"] for row in site.stored("items")]
    site.run("backup", tmp_path / "backup")
    device.revision = device.sync(withdraw=[regretted["id"]])["revision"]
    assert site.run("restore", tmp_path / "backup", "--replace").exit_code == 0
    parent.sign_in()
    return regretted


def test_restored_posts_are_hidden_until_the_withdrawals_are_in(parent, child, device, restored):
    assert "because a backup was put back" in parent.read(child)
    reply = device.tell(device.revision, reports=[whole("new")])
    assert restored["id"] in reply["inventory"]["held"]
    device.tell(reply["revision"], settled=False)
    assert "secret" not in all_that_can_be_read(parent, child)
    assert len(parent.items(child)) == 1
    device.tell(reply["revision"], withdraw=[restored["id"]])
    assert "secret" not in all_that_can_be_read(parent, child)
    assert len(parent.items(child)) == 2
    assert "because a backup" not in parent.read(child)


def test_a_parent_who_is_told_why_can_ask_for_them(parent, child, device, restored):
    device.share(report())  # As the first release does, which knows nothing of restores.
    page = parent.get(child)
    assert "posts that Sam took back" in words(page)
    press(parent, page, "show-restored")
    assert len(parent.items(child)) == 3
    assert "Mum asked to see the restored posts" in parent.read(f"{child}/history")


@pytest.mark.parametrize("new_database_url", ["sqlite"], indirect=True)
def test_a_copy_of_the_data_folder_counts_as_a_restore(site, parent, child, device, tmp_path):
    post = whole()
    device.share(post)
    shutil.copytree(site.data_dir, tmp_path / "copy")
    revision = device.sync(withdraw=[post["id"]])["revision"]
    with closing(open_database(tmp_path / "copy")) as database:
        copy = Site(database, tmp_path / "copy")
        device.http = copy.http()
        assert device.tell(revision, sequence=device.sequence)["inventory"]["held"] == [post["id"]]
        assert Parent(copy.http(cookies=parent.http.cookies)).items(child) == []


def test_two_browsers_of_one_name_are_told_apart(site, parent, child, device):
    Device(site.http(), parent.pairing_link(child))
    assert "Chrome on Linux 2" in parent.read(f"{child}/devices")
