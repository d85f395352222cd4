"""Whether the server and its database answer."""

from flask import Blueprint
from sqlalchemy import select

from feedveil_server.context import database

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
def health() -> dict[str, str]:
    with database().session() as session:
        session.execute(select(1))
    return {"status": "ok"}
