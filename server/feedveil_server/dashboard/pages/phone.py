"""The page that reads a phone's chats in the browser, and the messages chosen there for the log."""

from pathlib import Path
from typing import Annotated

from flask import Blueprint, Response, abort, jsonify, render_template, request, send_from_directory
from flask_wtf.csrf import generate_csrf
from pydantic import ValidationError
from sqlalchemy import func, select

from feedveil.bundle import SHIPPED_BUNDLE
from feedveil.message import Assessment, Message
from feedveil_server.api import messages as wire
from feedveil_server.dashboard.gate import not_in_demo, public
from feedveil_server.dashboard.ownership import own_child
from feedveil_server.dashboard.sessions import me
from feedveil_server.dashboard.transaction import db
from feedveil_server.family import items, space
from feedveil_server.storage.models import Child, Item
from feedveil_server.vocabulary import Category

BUILT_PAGE = Path(__file__).parents[2] / "phone_page"
MODEL_FOLDER = "model/"
# Windows takes these from its registry, where other programs leave wrong ones.
TYPES = {".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm"}
# The page carries a fuller policy of its own. Its Workers get only this one.
POLICY = (
    "default-src 'self' data:; script-src 'self' 'wasm-unsafe-eval'; "
    "style-src 'self' 'unsafe-inline'; connect-src 'self'; frame-ancestors 'none'"
)

blueprint = Blueprint("phone", __name__)


class Chosen(wire.Request):
    message: wire.Message
    assessment: wire.Assessment | None
    kind: Category | None


class Choice(wire.Request):
    messages: Annotated[list[Chosen], wire.Batch]


@blueprint.get("/children/<id:child_id>/phone")
def show(child_id: int) -> str:
    is_built = (BUILT_PAGE / "index.html").is_file()
    return render_template("phone.html", child=own_child(child_id), is_built=is_built)


@blueprint.get("/phone/<path:filename>")
@public
def file(filename: str) -> Response:
    """The same for everyone. The model is the package's, so that the wheel holds it only once."""
    folder = SHIPPED_BUNDLE if filename.startswith(MODEL_FOLDER) else BUILT_PAGE
    response = send_from_directory(
        folder, filename.removeprefix(MODEL_FOLDER), mimetype=TYPES.get(Path(filename).suffix)
    )
    response.headers["Content-Security-Policy"] = POLICY
    return response


@blueprint.get("/children/<id:child_id>/phone/messages")
def destination(child_id: int) -> Response:
    return jsonify(child=own_child(child_id).name, token=generate_csrf())


@blueprint.post("/children/<id:child_id>/phone/messages")
@not_in_demo
def add(child_id: int) -> Response:
    body = request.get_data()  # Before the write lock is taken, as an upload can be slow.
    child = own_child(child_id)
    try:
        chosen = Choice.model_validate_json(body).messages
    except ValidationError as error:
        abort(400, f"A message could not be added. {wire.explain(error)}")
    if any(each.message.origin == "page" or not each.message.id for each in chosen):
        abort(400, "An imported message needs an id, and has to say where it came from.")
    if space.is_full(db(), child.family):
        abort(400, space.FULL)
    before = _count(child)
    items.add(db(), child, [_new_item(each) for each in chosen])
    added = _count(child) - before
    db().commit()
    return jsonify(added=added)


def _new_item(chosen: Chosen) -> items.NewItem:
    given = chosen.model_dump(mode="json")
    return items.NewItem(
        origin="by_adult",
        added_by=me().name,
        message=Message.from_json(given["message"]),
        assessment=given["assessment"] and Assessment.from_json(given["assessment"]),
        kind=chosen.kind,
    )


def _count(child: Child) -> int:
    return db().scalars(select(func.count(Item.id)).filter_by(child_id=child.id)).one()
