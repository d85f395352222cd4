import base64
import json

import pytest

from feedveil_server import rate_limits
from support.device import Channel, report


def test_nothing_on_the_wire_is_readable(device):
    token = device.seal(device.message(reports=[report("a secret insult")]))
    reply = device.http.post("/api/v1/sync", content=token).text
    for part in f"{token}.{reply}".split("."):
        decoded = base64.urlsafe_b64decode(part + "==")
        assert not any(word in decoded for word in (b"insult", b"flagged", b"Sam", b"Mum"))


def test_a_replay_cannot_bring_back_a_withdrawn_report_or_an_old_level(site, device):
    post = report()
    recorded = device.seal(device.message(reports=[post]))
    device.deliver("sync", recorded)
    device.level = "chosen"
    device.sync(withdraw=[post["id"]])
    before = site.everything()
    reply = device.deliver("sync", recorded)
    assert (reply["status"], reply["error"], reply["last_sequence"]) == (409, "replayed", 2)
    assert site.everything() == before


def test_a_reply_sent_back_is_not_a_request(device):
    reply = device.http.post("/api/v1/sync", content=device.seal(device.message())).text
    assert device.deliver("sync", reply)["error"] == "malformed"


@pytest.mark.parametrize("part", [2, 3, 4], ids=["nonce", "ciphertext", "tag"])
def test_an_altered_request_is_refused(site, device, part):
    parts = device.seal(device.message(reports=[report()])).split(".")
    parts[part] = ("A" if parts[part][0] != "A" else "B") + parts[part][1:]
    assert device.deliver("sync", ".".join(parts))["error"] == "unknown_key"
    assert site.stored("items") == []


def test_a_devices_id_is_no_use_without_its_key(device):
    stranger = Channel(device.http, device.id, bytes(32))
    assert stranger.send("sync", device.message(unpair=True))["status"] == 401
    assert device.sync()["paired"]


def test_a_compressed_request_is_refused(device):
    assert device.deliver("sync", device.seal(device.message(), zip="DEF"))["status"] == 400


def test_odd_headers_are_malformed(device):
    usual = {"alg": "dir", "enc": "A256GCM", "kid": device.id, "typ": "feedveil-request"}
    headers = [["alg", "enc"], "alg enc", 7, None, {}]
    headers += [{**usual, name: odd} for name in usual for odd in ([], {}, 1, None, "\0", "\ud800")]
    for header in headers:
        encoded = base64.urlsafe_b64encode(json.dumps(header).encode()).rstrip(b"=").decode()
        assert device.deliver("sync", f"{encoded}..AAAA.AAAA.AAAA")["status"] in (400, 401), header


@pytest.mark.parametrize(
    "content",
    [b"", b"\xff", b"[]", b"[" * 100_000, b'{"sequence": ' + b"9" * 10_000 + b"}"],
    ids=["empty", "not UTF-8", "a list", "deeply nested", "a huge number"],
)
def test_unusable_content_gets_a_sealed_refusal(device, content):
    reply = device.send("sync", content)
    assert (reply["status"], reply["sealed"]) == (422, True)


def test_limits_of_size(site, device):
    assert device.deliver("sync", "a" * (2 * 2**20 + 1))["error"] == "too_large"
    assert device.sync(reports=[report() for _ in range(501)])["error"] == "invalid"
    assert site.stored("items") == []
    device.share(*[report() for _ in range(500)])
    device.share(report("🐷" * 100_000))


def test_a_device_is_limited_in_rate(device, monkeypatch):
    monkeypatch.setattr(rate_limits.PER_DEVICE, "amount", 2)
    assert [device.sync()["status"] for _ in range(3)] == [200, 200, 429]


def test_noise_is_limited_without_shutting_out_a_real_device(device, monkeypatch):
    monkeypatch.setattr(rate_limits.UNOPENED_PER_IP_ADDRESS, "amount", 1)
    replies = [device.http.post("/api/v1/sync", content="noise") for _ in range(2)]
    assert [reply.status_code for reply in replies] == [400, 429]
    assert replies[1].headers["Retry-After"] == "60"
    assert device.sync()["status"] == 200


def test_only_the_api_is_open_to_other_origins(site):
    assert site.http().options("/api/v1/sync").headers["Access-Control-Allow-Origin"] == "*"
    assert "Access-Control-Allow-Origin" not in site.http().get("/sign-in").headers
