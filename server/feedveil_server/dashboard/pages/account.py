"""An adult's own settings: notifications and password."""

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from werkzeug import Response
from wtforms import StringField, ValidationError

from feedveil_server import rate_limits
from feedveil_server.context import config
from feedveil_server.dashboard import fields, sessions
from feedveil_server.dashboard.gate import not_in_demo
from feedveil_server.dashboard.pages.sign_in import authenticate
from feedveil_server.dashboard.sessions import me
from feedveil_server.dashboard.transaction import db, saved
from feedveil_server.family import accounts, notifications
from feedveil_server.storage.scrubbing import request_scrub

blueprint = Blueprint("account", __name__, url_prefix="/account")


class NotificationForm(FlaskForm):
    destination = fields.line(
        "Where should they go?", 500, render_kw={"autocomplete": "off", "autocapitalize": "none"}
    )

    def validate_destination(self, field: StringField) -> None:
        if problem := notifications.problem_with(field.data, me().family, config()):
            raise ValidationError(problem)


class PasswordForm(FlaskForm):
    password = fields.current_password("Current password")
    new_password = fields.new_password("New password")


@blueprint.route("/notifications", methods=["GET", "POST"])
@not_in_demo
def set_notifications() -> ResponseReturnValue:
    form = NotificationForm()
    if form.validate_on_submit():
        rate_limits.spend(rate_limits.TEST_NOTIFICATIONS_PER_ADULT, me().id)
        db().commit()  # Sending can be slow, and must not hold the write lock.
        if notifications.send(form.destination.data, "Notifications are working.", config()):
            return _notify_at(form.destination.data, "We sent a test. Notifications are on.")
        form.destination.errors = ["The test could not be sent. Check this and try again."]
    current = me().notify_at
    return render_template(
        "notifications.html", form=form, current=current and notifications.without_secrets(current)
    )


@blueprint.post("/notifications/off")
def stop_notifications() -> Response:
    return _notify_at(None, "Notifications are off.")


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


def _notify_at(destination: str | None, message: str) -> Response:
    me().notify_at = destination
    request_scrub(db())  # The old address can hold a mail password.
    me().notification_due = me().notification_failed = False
    return saved(message, url_for(".set_notifications"))
