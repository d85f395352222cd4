"""One item: reviewing it, noting things about it, deleting it, or adding one seen elsewhere."""

from secrets import token_hex

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from sqlalchemy import delete
from werkzeug import Response
from wtforms import DateTimeLocalField, HiddenField, SelectField, ValidationError
from wtforms.validators import InputRequired, Length

from feedveil.message import Author, Message, Time
from feedveil_server import wording
from feedveil_server.dashboard import fields
from feedveil_server.dashboard.ownership import own_child, own_item
from feedveil_server.dashboard.sessions import me
from feedveil_server.dashboard.templating import local
from feedveil_server.dashboard.transaction import db, saved
from feedveil_server.family import history, items, space
from feedveil_server.storage.columns import now
from feedveil_server.storage.models import Child, Item, Note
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
    # New each time that the form is shown, so that sending it twice adds one incident.
    incident = HiddenField(validators=[Length(max=64)])

    def validate_when(self, field: DateTimeLocalField) -> None:
        if field.data and field.data > local(now()).replace(tzinfo=None):
            raise ValidationError("That is in the future.")

    def message(self) -> Message:
        return Message(
            text=self.text.data,
            site=self.site.data,
            author=Author(name=self.sender.data, stated=True) if self.sender.data else Author(),
            id=self.incident.data or None,
            time=Time(self.when.data.replace(tzinfo=me().family.zone), "minute", stated=True),
            aimed=True,
            origin="typed",
        )

    def kind(self) -> str | None:
        return None if self.category.data == NO_CATEGORY else self.category.data


@blueprint.route("/<id:item_id>", methods=["GET", "POST"])
def show(child_id: int, item_id: int) -> ResponseReturnValue:
    child = own_child(child_id)
    item = own_item(child, item_id)
    form = NoteForm()
    if not form.validate_on_submit():
        return render_template("item.html", child=child, item=item, form=form)
    db().add(Note(item_id=item.id, author=me().name, text=form.text.data))
    return _changed(child, item, "Note added.")


@blueprint.post("/<id:item_id>/review")
def review(child_id: int, item_id: int) -> Response:
    child = own_child(child_id)
    item = own_item(child, item_id)
    status = next((known for known in REVIEWED if known == request.form.get("status")), None)
    item.status = status or abort(400, "Choose confirm or dismiss.")
    item.reviewed_by = None if status == "new" else me().name
    # Back to the same place in whichever list the button was in.
    if request.referrer and request.referrer.startswith(request.host_url):
        place = request.form.get("place")
        anchor = place if place in ("urgent", "sent") else f"item-{item.id}"
        return saved(REVIEWED[item.status], f"{request.referrer}#{anchor}")
    return saved(REVIEWED[item.status], _url_of(item))


@blueprint.post("/<id:item_id>/notes/<id:note_id>/delete")
def delete_note(child_id: int, item_id: int, note_id: int) -> Response:
    child = own_child(child_id)
    item = own_item(child, item_id)
    db().execute(delete(Note).filter_by(id=note_id, item_id=item.id))
    request_scrub(db())
    return _changed(child, item, "Note deleted.")


@blueprint.post("/<id:item_id>/delete")
def delete_item(child_id: int, item_id: int) -> Response:
    child = own_child(child_id)
    items.erase(db(), child, Item.id == own_item(child, item_id).id)
    history.add(db(), child.id, "deleted", by=me().name)
    return saved("Deleted.", url_for("log.show", child_id=child.id))


@blueprint.route("/new", methods=["GET", "POST"])
def add_incident(child_id: int) -> ResponseReturnValue:
    child = own_child(child_id)
    form = IncidentForm(when=local(now()).replace(tzinfo=None), incident=token_hex())
    if not form.validate_on_submit():
        return render_template("add_incident.html", child=child, form=form)
    if space.is_full(db(), child.family):
        abort(400, space.FULL)
    incident = items.NewItem(
        origin="by_adult", added_by=me().name, message=form.message(), kind=form.kind()
    )
    items.add(db(), child, [incident])
    return saved("Added to the log.", url_for("log.show", child_id=child.id))


@blueprint.route("/<id:item_id>/edit", methods=["GET", "POST"])
def edit_incident(child_id: int, item_id: int) -> ResponseReturnValue:
    child = own_child(child_id)
    item = own_item(child, item_id)
    if not item.is_account:
        abort(403, "A message is evidence, so it cannot be changed. Add a note to it instead.")
    form = IncidentForm(
        text=item.message.text,
        site=item.site,
        sender=item.message.author.name,
        when=local(item.happened_at).replace(tzinfo=None),
        category=item.kind or NO_CATEGORY,
        incident=item.message.id,
    )
    if not form.validate_on_submit():
        return render_template("add_incident.html", child=child, form=form, item=item)
    item.message, item.kind, item.seen_at = form.message(), form.kind(), now()
    request_scrub(db())
    return _changed(child, item, "Saved.")


def _changed(child: Child, item: Item, message: str) -> Response:
    items.reindex(child, [item])
    return saved(message, _url_of(item))


def _url_of(item: Item) -> str:
    return url_for(".show", child_id=item.child_id, item_id=item.id)
