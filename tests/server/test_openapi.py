"""Schemathesis over the published document: once as a stranger, and once inside the seal."""

import copy

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import content_type_conformance, status_code_conformance

from feedveil_server import rate_limits
from feedveil_server.api import openapi
from support.device import Pairing

DOCUMENT = openapi.document()
SEALED_PATHS = [path for path, methods in DOCUMENT["paths"].items() if "post" in methods]
seeded = settings(
    max_examples=40,
    derandomize=True,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)

schemathesis.serializer.alias("application/jose", "text/plain")


def test_the_document_is_valid_and_lists_every_api_route(site):
    served = site.http().get("/api/v1/openapi.json").json()
    schemathesis.openapi.from_dict(served).validate()
    routes = {rule.rule for rule in site.app.url_map.iter_rules() if rule.rule.startswith("/api/")}
    listed = {path.replace("{", "<").replace("}", ">") for path in served["paths"]}
    assert listed ^ routes == {"/healthz", "/api/v1/openapi.json"}


def test_no_unsealed_request_causes_a_server_error(site, monkeypatch):
    monkeypatch.setattr(rate_limits.UNOPENED_PER_IP_ADDRESS, "amount", 10**6)
    schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", site.app)
    checks = [not_a_server_error, status_code_conformance, content_type_conformance]
    for operation in schema.get_all_operations():

        @seeded
        @given(case=operation.ok().as_strategy())
        def attempt(case):
            case.call_and_validate(checks=checks)

        attempt()


@pytest.mark.parametrize("mode", GenerationMode, ids=lambda mode: mode.value)
@pytest.mark.parametrize("path", SEALED_PATHS)
def test_no_sealed_request_causes_a_server_error(site, parent, child, device, path, mode):
    opened = copy.deepcopy(DOCUMENT)
    body = opened["paths"][path]["post"]["requestBody"]
    inner = body["content"]["application/jose"]["schema"]["contentSchema"]
    body["content"] = {"application/json": {"schema": inner}}
    pairing = Pairing(site.http(), parent.pairing_link(child))
    statuses = set()

    @seeded
    @given(case=schemathesis.openapi.from_dict(opened)[path]["POST"].as_strategy(mode))
    def attempt(case):
        message = case.body if isinstance(case.body, dict | list | str | bytes) else None
        if path.endswith("sync") and mode is GenerationMode.POSITIVE:
            # Or the first high sequence or unpairing would turn all later requests away early.
            message = {**message, "sequence": device.message()["sequence"], "unpair": False}
        channel = device if path.endswith("sync") else pairing
        reply = channel.send(path.removeprefix("/api/v1/"), message)
        # A body past the size limit is refused before it is opened.
        assert reply["sealed"] or reply["status"] == 413, reply
        assert str(reply["status"]) in DOCUMENT["paths"][path]["post"]["responses"]
        statuses.add(reply["status"])

    attempt()
    assert max(statuses) < 500
    if path.endswith("sync") and mode is GenerationMode.POSITIVE:
        assert 200 in statuses
