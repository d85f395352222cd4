"""Serving published updates to any device, paired or not."""

from typing import Any

from flask import Blueprint, abort, request
from werkzeug import Response

from feedveil_server import rate_limits, updates
from feedveil_server.api.sealing import MEDIA_TYPE
from feedveil_server.context import database
from feedveil_server.storage.models import UpdateFile

blueprint = Blueprint("updates", __name__, url_prefix="/api/v1")


@blueprint.before_request
def limit_rate() -> None:
    rate_limits.spend(rate_limits.UPDATES_PER_IP_ADDRESS, request.remote_addr)


@blueprint.get("/updates/key")
def key() -> dict[str, Any]:
    with database().session() as session:
        return updates.signing_key(session).as_dict(private=False)


@blueprint.get("/updates/latest")
def latest() -> Response:
    with database().session() as session:
        update = updates.latest(session) or abort(404, "Nothing has been published here yet.")
    response = Response(update.signed, mimetype=MEDIA_TYPE, headers={"Cache-Control": "no-cache"})
    response.add_etag()
    return response.make_conditional(request)


@blueprint.get("/updates/files/<sha256>")
def file(sha256: str) -> Response:
    with database().session() as session:
        found = session.get(UpdateFile, sha256) if sha256.isalnum() else None
    if found is None:
        abort(404, "No update has a file with that hash.")
    return Response(found.content, mimetype="application/octet-stream")
