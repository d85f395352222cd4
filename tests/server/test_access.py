"""Every route, found from the application itself, under each wrong credential."""

import re

import pytest

from support.device import Device, Pairing, alert, report
from support.parent import Parent

OPEN_TO_ALL = {
    "static",
    "landing.pair",
    "landing.follow",
    "phone.file",
    "sign_in.sign_in",
    "health.health",
    "openapi.document",
    "updates.key",
    "updates.latest",
    "updates.file",
}
SEALED = {"pairing.lookup", "pairing.accept", "sync.sync"}
PRIVATE_WORDS = re.compile("Samira|Auntie|@kai|nobody wants|a private note")
FORM = {"status": "dismissed", "text": "x", "site": "x", "when": "2020-01-01T10:00", "as": "csv"}


@pytest.fixture
def household(site, parent):
    """A family with one of everything. Returns its device, and every request that could be made."""
    child = parent.add_child("Samira")
    device = Device(site.http(), parent.pairing_link(child), training=True)
    device.sync(reports=[report()], alerts=[alert()])
    [item] = parent.items(child)
    parent.review(item, "confirmed")
    parent.post(item, text="a private note")
    parent.post(f"{child}/alerts/{10**14}/handled")
    Parent(site.http(), "second").join(parent.invitation(), name="Auntie")
    ids = {
        "child_id": site.stored("children")[0]["id"],
        "item_id": site.stored("items")[0]["id"],
        "note_id": site.stored("notes")[0]["id"],
        "newest_id": site.stored("alerts")[0]["id"],
        "event_id": site.stored("events")[-1]["id"],
        "adult_id": site.stored("adults")[1]["id"],
        "device_id": device.id,
        **{"milliseconds": 10**13, "skip": 0, "token": "x", "sha256": "0", "filename": "base.css"},
    }
    requests = [
        (rule, method, rule.build({name: ids[name] for name in rule.arguments})[1])
        for rule in site.app.url_map.iter_rules()
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"})
    ]
    assert len(requests) > 40
    return device, requests


def ask(visitor, method, path):
    if method == "GET":
        return visitor.get(path)
    return visitor.post(path, **FORM, password=visitor.password)


@pytest.mark.parametrize("credentials", ["none", "a device's"])
def test_without_an_adults_credentials_nothing_is_shown_or_changed(site, household, credentials):
    device, requests = household
    visitor = Parent(site.http())
    if credentials != "none":
        token = device.seal(device.message())
        visitor.http.headers["Authorization"] = f"Bearer {token}"
        visitor.http.cookies["remember_token"] = device.id
        visitor.http.cookies["feedveil"] = token
    before = site.everything()
    for rule, method, path in requests:
        response = ask(visitor, method, path)
        assert not PRIVATE_WORDS.search(response.text), path
        if rule.endpoint in SEALED:
            assert response.status_code == 400, path
        elif rule.endpoint == "sign_in.join":
            assert response.status_code in (400, 404), path
        elif rule.endpoint not in OPEN_TO_ALL:
            assert response.url.path == "/sign-in", path
    assert site.everything() == before


def test_a_sealed_request_opens_no_other_route(site, parent, household):
    device, requests = household
    pairing = Pairing(site.http(), parent.pairing_link(parent.add_child()))
    before = site.everything()
    for rule, method, path in requests:
        if method == "POST":
            wrong_key = pairing if rule.endpoint == "sync.sync" else device
            response = site.http().post(path, content=wrong_key.seal(device.message()))
            assert response.status_code in ((401,) if rule.endpoint in SEALED else (303, 400)), path
    assert site.everything() == before


def test_another_family_sees_and_changes_nothing(site, household):
    _, requests = household
    before = site.everything()
    neighbour = site.new_family("neighbour", name="Neighbour")
    last = ("sign_in.sign_out", "settings.delete_family")
    for rule, method, path in sorted(requests, key=lambda request: request[0].endpoint in last):
        response = ask(neighbour, method, path)
        assert not PRIVATE_WORDS.search(response.text), path
        if rule.arguments & {"child_id", "adult_id"}:
            assert response.status_code == 404, path
        elif rule.endpoint.startswith(("settings.switch_network", "backups.", "model_updates.")):
            assert response.status_code == 403
        elif rule.endpoint in last:
            neighbour.sign_in()
    after = site.everything()
    for table in before.keys() - {"settings", "sign_in_attempts"}:
        assert after[table] == before[table], table


def test_another_familys_ids_do_not_work_under_ones_own_child(site, household):
    _, requests = household
    neighbour = site.new_family("neighbour")
    own_child = neighbour.add_child("Own")
    before = site.everything()
    for rule, method, path in requests:
        if rule.arguments & {"item_id", "device_id", "newest_id", "event_id"}:
            response = ask(neighbour, method, re.sub(r"^/children/\d+", own_child, path))
            assert not PRIVATE_WORDS.search(response.text), path
    theirs = f"{own_child}/report?from=ticked&item={before['items'][0]['id']}"
    assert not PRIVATE_WORDS.search(ask(neighbour, "POST", theirs).text)
    assert site.everything() == before


def test_the_family_itself_can_open_every_page(parent, household):
    for rule, method, path in household[1]:
        if method == "GET" and rule.endpoint not in {
            "sign_in.join",
            "item.edit_incident",
            "phone.destination",
            *OPEN_TO_ALL,
        }:
            response = parent.get(path)
            assert (response.status_code, "Sign out" in response.text) == (200, True), path


def test_every_form_needs_its_csrf_token(site, parent, household):
    before = site.everything()
    for rule, method, path in household[1]:
        if method == "POST" and rule.endpoint not in SEALED:
            response = parent.http.post(path, data={**FORM, "password": parent.password})
            assert (response.status_code, "out of date" in response.text) == (400, True), path
    assert site.everything() == before


@pytest.mark.parametrize(
    ("ip_address", "headers", "status"),
    [
        ("192.168.1.9", {}, 403),
        ("192.168.1.9", {"X-Forwarded-For": "127.0.0.1", "X-Forwarded-Proto": "https"}, 403),
        ("127.0.0.1", {"X-Forwarded-For": "192.168.1.9"}, 403),
        ("127.0.0.1", {"X-Forwarded-Proto": "http"}, 403),
        ("127.0.0.1", {"Host": "rebound.test:8470"}, 400),
    ],
    ids=["plain network", "claimed HTTPS", "an undeclared proxy", "a terse one", "a foreign host"],
)
def test_no_dashboard_page_answers_an_unsafe_connection(
    site, parent, household, ip_address, headers, status
):
    http = site.http(ip_address=ip_address, headers=headers, cookies=parent.http.cookies)
    for rule, method, path in household[1]:
        if rule.endpoint not in (OPEN_TO_ALL | SEALED) - {"sign_in.sign_in"}:
            assert http.request(method, path).status_code == status, path


def test_only_the_declared_proxy_is_believed(site, parent):
    hosted = site.another_worker(public_url="https://feedveil.test", proxy="10.0.0.2")
    forwarded = {"X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.1"}

    def visit(url="http://feedveil.test", ip_address="10.0.0.2", headers=forwarded):
        return hosted.http(url, ip_address, headers=headers).get("/sign-in")

    assert visit().status_code == 200
    assert re.match(r"__Host-feedveil=.*Secure.*HttpOnly.*SameSite", visit().headers["Set-Cookie"])
    assert visit(ip_address="10.0.0.3").status_code == 403
    assert visit(headers={**forwarded, "X-Forwarded-Proto": "http"}).status_code == 403
    assert visit(url="http://other.test").status_code == 400


def test_pages_are_locked_down_and_never_cached(parent, child):
    headers = parent.get(child).headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Cache-Control"] == "no-store"


def test_the_pairing_page_runs_no_script(site):
    page = site.http("http://192.168.1.2:8470", "192.168.1.9").get("/pair")
    assert page.status_code == 200
    assert "<script" not in page.text
