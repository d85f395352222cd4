"""An adult's password."""

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm

from feedveil_server.dashboard import fields, sessions
from feedveil_server.dashboard.gate import not_in_demo
from feedveil_server.dashboard.pages.sign_in import authenticate
from feedveil_server.dashboard.sessions import me
from feedveil_server.dashboard.transaction import db, saved
from feedveil_server.family import accounts

blueprint = Blueprint("account", __name__, url_prefix="/account")


class PasswordForm(FlaskForm):
    password = fields.current_password("Current password")
    new_password = fields.new_password("New password")


@blueprint.route("/password", methods=["GET", "POST"])
@not_in_demo
def change_password() -> ResponseReturnValue:
    form = PasswordForm()
    if not form.validate_on_submit():
        return render_template("password.html", form=form)
    require_password()
    accounts.change_password(db(), me(), form.new_password.data)
    sessions.sign_in(me())
    return saved("Password changed. Your other devices are signed out.", url_for("settings.show"))


def require_password() -> None:
    """For actions that whoever finds the dashboard left open must not be able to take."""
    if not authenticate(me().username, request.form.get("password", "")):
        abort(403, "That is not your password, so nothing was changed.")
