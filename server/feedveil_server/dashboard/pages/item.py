"""One item: reviewing it, noting things about it, deleting it, or adding one seen elsewhere."""

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from sqlalchemy import delete
from werkzeug import Response
from wtforms import DateTimeLocalField, SelectField, ValidationError
from wtforms.validators import InputRequired

from feedveil.contract import GRAVE
from feedveil_server import wording
from feedveil_server.dashboard import fields
from feedveil_server.dashboard.ownership import own_child, own_item
from feedveil_server.dashboard.sessions import me
from feedveil_server.dashboard.templating import local
from feedveil_server.dashboard.transaction import db, saved
from feedveil_server.family import items, space
from feedveil_server.storage.columns import now
from feedveil_server.storage.models import Item, Note
from feedveil_server.storage.scrubbing import request_scrub
from feedveil_server.vocabulary import NO_CATEGORY, Status

REVIEWED: dict[Status, str] = {
    "confirmed": "Confirmed. It will be in the report.",
    "dismissed": "Dismissed. It stays in the log, but is no longer counted.",
    "new": "Marked as not reviewed.",
}

blueprint = Blueprint("item", __name__, url_prefix="/children/<id:child_id>/items")


class NoteForm(FlaskForm):
    text = fields.paragraph(
        "Add a note", 2000, description="Who you spoke to, and what was agreed."
    )


class IncidentForm(FlaskForm):
    text = fields.paragraph("What was said or done?", 20_000, description="Exact words help most.")
    site = fields.line("Where?", 100, description="Snapchat, a game, the school bus…")
    sender = fields.line("Who did it?", 200, required=False, description="Leave empty if unsure.")
    when = DateTimeLocalField(
        "When?", [InputRequired(), fields.plausible_year], format="%Y-%m-%dT%H:%M"
    )
    category = SelectField("What kind?", choices=wording.CATEGORIES, default=NO_CATEGORY)

    def validate_when(self, field: DateTimeLocalField) -> None:
        if field.data and field.data > local(now()).replace(tzinfo=None):
            raise ValidationError("That is in the future.")


@blueprint.route("/<id:item_id>", methods=["GET", "POST"])
def show(child_id: int, item_id: int) -> ResponseReturnValue:
    child = own_child(child_id)
    item = own_item(child, item_id)
    form = NoteForm()
    if not form.validate_on_submit():
        return render_template("item.html", child=child, item=item, form=form)
    db().add(Note(item_id=item.id, author=me().name, text=form.text.data))
    return saved("Note added.", _url_of(item))


@blueprint.post("/<id:item_id>/review")
def review(child_id: int, item_id: int) -> Response:
    child = own_child(child_id)
    item = own_item(child, item_id)
    status = next((known for known in REVIEWED if known == request.form.get("status")), None)
    items.set_status(db(), child, item, status or abort(400, "Choose confirm or dismiss."))
    # Back to the same place in whichever list the button was in.
    if request.referrer and request.referrer.startswith(request.host_url):
        return saved(REVIEWED[item.status], f"{request.referrer}#item-{item.id}")
    return saved(REVIEWED[item.status], _url_of(item))


@blueprint.post("/<id:item_id>/notes/<id:note_id>/delete")
def delete_note(child_id: int, item_id: int, note_id: int) -> Response:
    item = own_item(own_child(child_id), item_id)
    db().execute(delete(Note).filter_by(id=note_id, item_id=item.id))
    request_scrub(db())
    return saved("Note deleted.", _url_of(item))


@blueprint.post("/<id:item_id>/delete")
def delete_item(child_id: int, item_id: int) -> Response:
    child = own_child(child_id)
    items.delete_for_good(db(), child, own_item(child, item_id))
    return saved("Deleted.", url_for("log.show", child_id=child.id))


@blueprint.route("/new", methods=["GET", "POST"])
def add_incident(child_id: int) -> ResponseReturnValue:
    child = own_child(child_id)
    form = IncidentForm(when=local(now()).replace(tzinfo=None))
    if not form.validate_on_submit():
        return render_template("add_incident.html", child=child, form=form)
    if space.is_full(child.family):
        abort(400, space.FULL)
    incident = items.NewItem(
        origin="by_adult",
        text=form.text.data,
        sender=form.sender.data,
        site=form.site.data,
        seen_at=form.when.data.replace(tzinfo=child.family.zone),
        category=None if form.category.data == NO_CATEGORY else form.category.data,
        urgent=form.category.data in GRAVE,
        aimed=True,
    )
    items.add(db(), child, [incident])
    return saved("Added to the log.", url_for("log.show", child_id=child.id))


def _url_of(item: Item) -> str:
    return url_for(".show", child_id=item.child_id, item_id=item.id)
