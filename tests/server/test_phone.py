"""The server's side of the page for a phone's chats."""

import pytest

from feedveil_server.dashboard.pages import phone
from support.exhibits import exhibit


def add(parent, child, *exhibits, token=None):
    token = token or parent.get(f"{child}/phone/messages").json()["token"]
    chosen = [
        {"message": each["message"], "assessment": each["assessment"], "kind": None}
        for each in exhibits
    ]
    headers = {"X-CSRFToken": token}
    return parent.http.post(f"{child}/phone/messages", json={"messages": chosen}, headers=headers)


def imported(id, origin="import"):
    found = exhibit(origin=origin)
    return {**found, "message": {**found["message"], "id": id}}


def test_each_repeat_is_added_once_and_a_pasted_message_counts(parent, child):
    chosen = [imported("1"), imported("2"), imported("3", "typed")]
    assert [add(parent, child, *chosen).json()["added"] for _ in range(2)] == [3, 0]
    assert len(parent.items(child)) == 3
    assert not any("Edit what was written" in parent.read(item) for item in parent.items(child))


@pytest.mark.parametrize("bad", [imported(None), imported("2", "page"), imported(["2"])])
def test_a_bad_batch_adds_nothing(parent, child, bad):
    assert add(parent, child, imported("1"), bad).status_code == 400
    assert parent.items(child) == []


def test_another_site_cannot_add(parent, child):
    assert add(parent, child, imported("1"), token="guessed").status_code == 400
    assert parent.items(child) == []


def test_a_missing_page_says_how_to_get_it(parent, child, monkeypatch, tmp_path):
    monkeypatch.setattr(phone, "BUILT_PAGE", tmp_path)
    assert "make web" in parent.read(f"{child}/phone")
    (tmp_path / "index.html").write_text("<!doctype html>")
    assert "Open the page" in parent.read(f"{child}/phone")
    assert parent.get("/phone/index.html").text == "<!doctype html>"
    assert "files" in parent.get("/phone/model/manifest.json").json()
    assert parent.get("/phone/model/..%2Fbundle.py").status_code == 404
