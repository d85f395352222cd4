"""The family's children, and adding or renaming one."""

from flask import Blueprint, abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm

from feedveil_server.dashboard import fields
from feedveil_server.dashboard.ownership import own_child
from feedveil_server.dashboard.pages.overview import urgent_count
from feedveil_server.dashboard.sessions import me
from feedveil_server.dashboard.transaction import db, saved
from feedveil_server.storage.models import Child

MOST_CHILDREN = 20

blueprint = Blueprint("home", __name__)


class ChildForm(FlaskForm):
    name = fields.line("Your child's first name or nickname", 40)


@blueprint.get("/")
def show() -> ResponseReturnValue:
    match me().family.children:
        case []:
            return redirect(url_for(".add_child"))
        case [only]:
            return redirect(url_for("overview.show", child_id=only.id))
        case children:
            waiting = [(child, urgent_count(child)) for child in children]
            return render_template("home.html", waiting=sorted(waiting, key=lambda row: -row[1]))


@blueprint.route("/children/new", methods=["GET", "POST"])
def add_child() -> ResponseReturnValue:
    form = ChildForm()
    if not form.validate_on_submit():
        return render_template("add_child.html", form=form)
    if len(me().family.children) >= MOST_CHILDREN:
        abort(400, f"A family can have up to {MOST_CHILDREN} children here.")
    child = Child(family_id=me().family_id, name=form.name.data)
    db().add(child)
    db().flush()
    return saved(None, url_for("devices.show", child_id=child.id))


@blueprint.route("/children/<id:child_id>/name", methods=["GET", "POST"])
def rename_child(child_id: int) -> ResponseReturnValue:
    child = own_child(child_id)
    form = ChildForm(name=child.name)
    if not form.validate_on_submit():
        return render_template("add_child.html", form=form, child=child)
    child.name = form.name.data
    return saved("Renamed.", url_for("settings.show"))
