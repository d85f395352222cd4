"""The family's settings: its people, its network, and keeping, taking and deleting its data."""

from flask import Blueprint, abort, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from werkzeug import Response
from wtforms import SelectField

from feedveil_server import updates
from feedveil_server.context import config
from feedveil_server.dashboard import fields
from feedveil_server.dashboard.downloads import download
from feedveil_server.dashboard.gate import not_in_demo
from feedveil_server.dashboard.ownership import GONE, own_child, require_founder
from feedveil_server.dashboard.pages.account import require_password
from feedveil_server.dashboard.pages.devices import controls_network, device_urls
from feedveil_server.dashboard.sessions import me
from feedveil_server.dashboard.transaction import db, reads_only, saved
from feedveil_server.exports import everything, spreadsheets
from feedveil_server.family import deletion, invitations, items, retention
from feedveil_server.storage import settings

RETENTION = {30: "30 days", 90: "90 days", 365: "A year", 0: "Until we delete them"}

blueprint = Blueprint("settings", __name__, url_prefix="/settings")


class FamilyForm(FlaskForm):
    retention_days = SelectField(
        "Keep items for",
        choices=RETENTION,
        coerce=int,
        description="Always kept: what you confirmed or wrote a note on, and anything urgent or "
        "sent by your child that no one has reviewed.",
    )
    timezone = SelectField("Time zone", choices=fields.time_zones)


@blueprint.route("", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    family = me().family
    form = FamilyForm(retention_days=family.retention_days or 0, timezone=family.timezone)
    if not form.validate_on_submit():
        return render_template(
            "settings.html",
            form=form,
            family=family,
            controls_network=controls_network(),
            network_allowed=settings.is_on(db(), "network_allowed"),
            urls=device_urls(),
            update=updates.latest(db()),
            thumbprint=updates.signing_key(db()).thumbprint(),
        )
    days = form.retention_days.data or None
    is_shorter = days and days < (family.retention_days or days + 1)
    if days and is_shorter and not request.form.get("sure"):
        older = retention.count_older(db(), family, days)
        return render_template("shorten.html", form=form, period=RETENTION[days], older=older)
    family.retention_days = days
    if family.timezone != form.timezone.data:
        family.timezone = form.timezone.data
        for child in family.children:
            items.lock_child(db(), child.id)
            items.reindex_all(db(), child)
    return _back("Saved.")


@blueprint.post("/network")
def switch_network() -> Response:
    if not controls_network():
        abort(403, "Only whoever runs this server can change that.")
    if request.form.get("allow"):
        settings.turn_on(db(), "network_allowed")
        return _back("Paired browsers on your network can now reach this computer.")
    settings.turn_off(db(), "network_allowed")
    return _back("Feedveil now answers only on this computer.")


@blueprint.post("/adults/invite")
@not_in_demo
def invite_adult() -> str:
    require_founder()
    require_password()
    token = invitations.invite(db(), me().family)
    db().commit()
    link = config().dashboard_url + url_for("sign_in.join", token=token)
    return render_template("invite.html", link=link)


@blueprint.post("/adults/<id:adult_id>/remove")
@not_in_demo
def remove_adult(adult_id: int) -> Response:
    adults = {adult.id: adult for adult in me().family.adults if not adult.is_founder}
    adult = adults.get(adult_id) or abort(404, GONE)
    if adult.id != me().id:
        require_founder()
    deletion.delete_adult(db(), adult)
    return _back(f"{adult.name} can no longer sign in.")


@blueprint.post("/export/everything")
@reads_only
def export_everything() -> Response:
    return download(
        "feedveil-everything", "zip", lambda f: everything.write_zip(db(), me().family, f)
    )


@blueprint.post("/export/training")
@reads_only
def export_training() -> Response:
    chunks = spreadsheets.training_csv(db(), me().family)
    return download("feedveil-labels", "csv", lambda file: file.writelines(chunks))


@blueprint.post("/children/<id:child_id>/delete")
@not_in_demo
def delete_child(child_id: int) -> Response:
    own_child(child_id)
    require_founder()
    require_password()
    child = own_child(child_id)  # Checking the password commits, which lets go of the lock.
    deletion.delete_child(db(), child)
    return _back("That child's record has been deleted.")


@blueprint.post("/delete")
@not_in_demo
def delete_family() -> Response:
    require_founder()
    require_password()
    deletion.delete_family(db(), me().family)
    session.clear()
    return saved(
        "Your family's accounts and records have been deleted.", url_for("sign_in.sign_in")
    )


def _back(message: str) -> Response:
    return saved(message, url_for(".show"))
