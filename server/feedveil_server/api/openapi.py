"""The OpenAPI document, with its schemas taken from the models that validate requests."""

from functools import cache
from importlib.metadata import version
from typing import Any

from flask import Blueprint
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from feedveil_server.api.messages import Accept, Accepted, Audience, LookUp, Receipt, Sync
from feedveil_server.api.sealing import MEDIA_TYPE

Json = dict[str, Any]
REFERENCE = "#/components/schemas/{model}"

blueprint = Blueprint("openapi", __name__, url_prefix="/api/v1")


class Error(BaseModel):
    error: str
    message: str
    last_sequence: int | None = None


@blueprint.get("/openapi.json")
@cache
def document() -> Json:
    models = (LookUp, Audience, Accept, Accepted, Sync, Receipt, Error)
    _, schemas = models_json_schema([(m, "validation") for m in models], ref_template=REFERENCE)
    code_refused = {"410": "The code is used or expired."}
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Feedveil device API",
            "version": version("feedveil"),
            "description": "A sealed body is a compact JWE of the JSON in its `contentSchema`. "
            "A sealed reply also has `reply_to`. Feedveil's docs/api.md has the whole protocol.",
        },
        "paths": {
            "/api/v1/pairing/lookup": _exchange(
                "Learn who offers a pairing code", LookUp, Audience, code_refused
            ),
            "/api/v1/pairing/accept": _exchange(
                "Accept a pairing code", Accept, Accepted, code_refused
            ),
            "/api/v1/sync": _exchange(
                "Share, withdraw or unpair", Sync, Receipt, {"409": "`sequence` did not rise."}
            ),
            "/api/v1/updates/key": _download("The Ed25519 public key, a JWK", "application/json"),
            "/api/v1/updates/latest": _download(
                "The current update, a compact JWS",
                MEDIA_TYPE,
                {"304": {"description": "Unchanged since `If-None-Match`."}},
            ),
            "/api/v1/updates/files/{sha256}": {
                **_download("One file of an update", "application/octet-stream"),
                "parameters": [
                    {"name": "sha256", "in": "path", "required": True, "schema": {"type": "string"}}
                ],
            },
            "/healthz": _download("Whether the server and its database answer", "application/json"),
        },
        "components": {"schemas": schemas["$defs"]},
    }


def _exchange(
    summary: str, request: type[BaseModel], reply: type[BaseModel], refusals: dict[str, str]
) -> Json:
    refusals = {**refusals, "422": "The object is invalid.", "507": "The server's disk is full."}
    responses = {
        "200": _sealed("Done, and on disk.", reply),
        **{status: _sealed(meaning, Error) for status, meaning in refusals.items()},
        "400": _unsealed_error("The body is not a sealed request."),
        "401": _unsealed_error("The key is unknown, or does not open the body."),
        "413": _unsealed_error("The body is over 2 MiB."),
        **_common_errors(),
    }
    body = {**_sealed("Sealed with the key that `kid` names.", request), "required": True}
    return {"post": {"summary": summary, "requestBody": body, "responses": responses}}


def _download(summary: str, media_type: str, more_responses: Json | None = None) -> Json:
    responses = {
        "200": {"description": summary, "content": {media_type: {}}},
        "404": _unsealed_error("There is no such thing."),
        **_common_errors(),
        **(more_responses or {}),
    }
    return {"get": {"summary": summary, "responses": responses}}


def _common_errors() -> Json:
    return {
        "429": _unsealed_error("Too many requests. See `Retry-After`."),
        "503": _unsealed_error("The database does not answer."),
    }


def _sealed(description: str, model: type[BaseModel]) -> Json:
    schema = {"type": "string", "contentMediaType": MEDIA_TYPE, "contentSchema": _schema(model)}
    return {"description": description, "content": {MEDIA_TYPE: {"schema": schema}}}


def _unsealed_error(description: str) -> Json:
    return {"description": description, "content": {"application/json": {"schema": _schema(Error)}}}


def _schema(model: type[BaseModel]) -> Json:
    return {"$ref": REFERENCE.format(model=model.__name__)}
