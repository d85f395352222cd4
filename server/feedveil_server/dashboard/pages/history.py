"""A child's history: withdrawals, changes to what is shared, and who talked about each alert."""

from flask import Blueprint, abort, render_template, url_for
from werkzeug import Response

from feedveil_server.dashboard.ownership import GONE, own_child
from feedveil_server.dashboard.sessions import me
from feedveil_server.dashboard.transaction import db, saved
from feedveil_server.family import alerts, history
from feedveil_server.storage.models import Event

PAGE_SIZE = 50

blueprint = Blueprint("history", __name__, url_prefix="/children/<id:child_id>/history")


@blueprint.get("")
@blueprint.get("/after/<id:skip>")
def show(child_id: int, skip: int = 0) -> str:
    child = own_child(child_id)
    events = history.latest(db(), child, PAGE_SIZE + 1, skip)
    next_skip = skip + PAGE_SIZE if events[PAGE_SIZE:] else None
    return render_template(
        "history.html", child=child, events=events[:PAGE_SIZE], next_skip=next_skip
    )


@blueprint.post("/<id:event_id>/undo")
def undo(child_id: int, event_id: int) -> Response:
    child, event = own_child(child_id), db().get(Event, event_id)
    if not event or event.child_id != child.id or event.kind != "talked":
        abort(404, GONE)
    alerts.reopen(db(), event, by=me().name)
    return saved("It is waiting again.", url_for("overview.show", child_id=child.id))
