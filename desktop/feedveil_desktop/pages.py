"""The pages that the program adds to the dashboard.

Whoever can open the program can read its files, and so may do here what the commands let them do:
set a new password, or restore a server that has no account. Its links prove that they opened it.
"""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Thread, Timer

from flask import (
    Blueprint,
    Flask,
    abort,
    current_app,
    redirect,
    render_template,
    request,
    session,
    url_for,
)
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from sqlalchemy import select
from werkzeug import Response
from wtforms import SelectField

from feedveil_desktop.start_at_log_in import StartAtLogIn
from feedveil_server import destinations
from feedveil_server.context import config, database
from feedveil_server.dashboard import fields, sessions
from feedveil_server.dashboard.gate import public, takes_a_file
from feedveil_server.dashboard.ownership import require_owner
from feedveil_server.dashboard.pages.backups import damaged_files, restore_the_chosen_backup
from feedveil_server.dashboard.transaction import db, saved
from feedveil_server.family import accounts, invitations
from feedveil_server.storage import backup, daily_backups
from feedveil_server.storage.models import Adult, Family

PROOF_SECONDS = 15 * 60
PAGES = {"dashboard": "home.show", "backups": "backups.show", "password": ".reset_password"}

blueprint = Blueprint("desktop", __name__, url_prefix="/program", template_folder="templates")


@dataclass
class Desktop:
    start_at_log_in: StartAtLogIn
    quit: Callable[[], None]
    unused_links: dict[str, str] = field(default_factory=dict)

    def new_link(self, page: str) -> str:
        self.unused_links[token := secrets.token_urlsafe()] = PAGES[page]
        return f"/program/open/{token}"


class PasswordForm(FlaskForm):
    username = SelectField("User name")
    password = fields.new_password("New password")


def install(app: Flask, desktop: Desktop) -> None:
    app.extensions["feedveil.desktop"] = app.jinja_env.globals["desktop"] = desktop
    app.register_blueprint(blueprint)


@blueprint.get("/open/<token>")
@public
def open_link(token: str) -> Response:
    page = _desktop().unused_links.pop(token, None)
    if page is None:
        return redirect(url_for("home.show"))
    session["opened_at"] = time.time()
    if _host_adults():
        return redirect(url_for(page))
    has_a_past = damaged_files() or daily_backups.listing(database())
    return redirect(url_for(".recover" if has_a_past else ".set_up"))


@blueprint.get("/set-up")
@public
def set_up() -> ResponseReturnValue:
    if not _was_just_opened():
        return render_template("desktop/open_it.html")
    with database().writing() as writer:
        token = invitations.invite_host_if_missing(writer)
    return redirect(url_for("sign_in.join", token=token) if token else url_for("home.show"))


@blueprint.route("/recover", methods=["GET", "POST"])
@public
@takes_a_file
def recover() -> ResponseReturnValue:
    if not _was_just_opened():
        return render_template("desktop/open_it.html")
    if backup.has_family(database()):
        abort(403, "Feedveil is already set up. Sign in, and go to Settings, then Backups.")
    if request.method == "POST":
        return restore_the_chosen_backup()
    daily = daily_backups.listing(database())
    return render_template("desktop/recover.html", daily=daily, damaged=damaged_files())


@blueprint.route("/password", methods=["GET", "POST"])
@public
def reset_password() -> ResponseReturnValue:
    if not _was_just_opened():
        return render_template("desktop/open_it.html")
    adults = {adult.username: adult for adult in _host_adults()}
    form = PasswordForm()
    form.username.choices = list(adults)
    if not form.validate_on_submit():
        return render_template("desktop/password.html", form=form)
    adult = adults[form.username.data]
    accounts.change_password(db(), adult, form.password.data)
    if adult.notify_at:  # In case it was someone else at their computer.
        news = ("Feedveil: password changed", "Your password was reset.", config())
        Thread(target=destinations.send, args=(adult.notify_at, *news), daemon=True).start()
    sessions.sign_in(adult)
    return saved("Password changed. Your other devices are signed out.", url_for("home.show"))


@blueprint.get("")
def show() -> str:
    require_owner()
    return render_template("desktop/program.html")


@blueprint.post("/start-at-log-in")
def switch_start_at_log_in() -> Response:
    require_owner()
    on = bool(request.form.get("on"))
    _desktop().start_at_log_in.switch(on=on)
    message = f"Feedveil will {'' if on else 'not '}start when you log in."
    return saved(message, url_for(".show" if request.form.get("stay") else "home.show"))


@blueprint.post("/quit")
def quit_program() -> str:
    require_owner()
    Timer(1, _desktop().quit).start()  # The page has yet to fetch its styles.
    return render_template("desktop/stopped.html")


def _desktop() -> Desktop:
    return current_app.extensions["feedveil.desktop"]


def _was_just_opened() -> bool:
    return 0 <= time.time() - session.get("opened_at", 0) < PROOF_SECONDS


def _host_adults() -> list[Adult]:
    return list(db().scalars(select(Adult).join(Family).where(Family.is_host).order_by(Adult.id)))
