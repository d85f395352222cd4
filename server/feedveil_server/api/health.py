"""Whether the server and its database answer."""

from flask import Blueprint, abort
from sqlalchemy import select

from feedveil_server.context import database
from feedveil_server.storage.damage import DAMAGED

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
def health() -> dict[str, str]:
    with database().session() as session:
        session.execute(select(1))
    if database().damaged:
        abort(503, DAMAGED)
    return {"status": "ok"}
