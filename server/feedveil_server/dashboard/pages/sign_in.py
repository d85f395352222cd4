"""Making an account from an invitation, signing in and signing out."""

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from werkzeug import Response
from werkzeug.exceptions import TooManyRequests
from wtforms import SelectField, StringField, ValidationError

from feedveil_server.dashboard import fields, sessions
from feedveil_server.dashboard.gate import not_in_demo, public
from feedveil_server.dashboard.transaction import db, saved
from feedveil_server.family import accounts, invitations
from feedveil_server.storage.models import Adult

USERNAME_INPUT = {"autocomplete": "username", "autocapitalize": "none"}

blueprint = Blueprint("sign_in", __name__)


class SignInForm(FlaskForm):
    username = fields.line("User name", 100, render_kw=USERNAME_INPUT)
    password = fields.current_password("Password")


class JoinForm(FlaskForm):
    name = fields.line(
        "What does your child call you?", 40, description="They will see this. Mum, Dad, Auntie Jo…"
    )
    username = fields.line("Choose a user name", 100, render_kw=USERNAME_INPUT)
    password = fields.new_password("Choose a password")
    timezone = SelectField(
        "Time zone", choices=fields.time_zones, default="UTC", render_kw={"data-guess-zone": True}
    )

    def validate_username(self, field: StringField) -> None:
        if accounts.find_adult(db(), field.data):
            raise ValidationError("Someone already has that user name.")


@blueprint.route("/join/<token>", methods=["GET", "POST"])
@public
def join(token: str) -> ResponseReturnValue:
    invitation = invitations.find(db(), token)
    if invitation is None:
        abort(404, "This link has been used, or has expired. Sign in, or ask for a new one.")
    form = JoinForm()
    if invitation.family_id:
        del form["timezone"]
    if not form.validate_on_submit():
        return render_template("join.html", form=form, invitation=invitation)
    adult = invitations.join(
        db(),
        invitation,
        name=form.name.data,
        username=form.username.data,
        password=form.password.data,
        timezone=form.data.get("timezone", ""),
    )
    sessions.sign_in(adult)
    return saved(None, url_for("home.show"))


@blueprint.route("/sign-in", methods=["GET", "POST"])
@public
def sign_in() -> ResponseReturnValue:
    form = SignInForm()
    if form.validate_on_submit():
        if adult := authenticate(form.username.data, form.password.data):
            sessions.sign_in(adult)
            return saved(None, url_for("home.show"))
        form.password.errors = ["That user name and password do not match."]
    return render_template("sign_in.html", form=form)


@blueprint.post("/sign-out")
@not_in_demo
def sign_out() -> Response:
    accounts.sign_out_everywhere(sessions.me())
    sessions.clear()
    return saved("You are signed out, on every device.", url_for(".sign_in"))


def authenticate(username: str, password: str) -> Adult | None:
    try:
        return accounts.authenticate(db(), username, password, request.remote_addr or "")
    except accounts.TooManyAttempts:
        raise TooManyRequests(
            "There have been too many wrong passwords. Try again in 15 minutes.",
            retry_after=int(accounts.THROTTLE_PERIOD.total_seconds()),
        ) from None
