"""Who is signed in, and the cookie that says so."""

from dataclasses import dataclass
from datetime import timedelta

from flask import Flask, request, session
from flask.sessions import SecureCookieSessionInterface
from flask_login import LoginManager, UserMixin, current_user, login_user
from sqlalchemy import select

from feedveil_server.config import Config
from feedveil_server.dashboard.transaction import db
from feedveil_server.storage.models import Adult

LIFETIME = timedelta(hours=12)


@dataclass
class SignedIn(UserMixin):
    adult: Adult

    def get_id(self) -> str:
        return self.adult.session_token


class Cookies(SecureCookieSessionInterface):
    """One server can answer on plain loopback and over HTTPS, so these depend on the request."""

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure

    def get_cookie_name(self, app: Flask) -> str:
        return ("__Host-" if request.is_secure else "") + super().get_cookie_name(app)


def install(app: Flask, config: Config) -> None:
    app.session_interface = Cookies()
    app.config.update(
        # Cookies ignore ports, and a demo must not sign anyone out of the real server.
        SESSION_COOKIE_NAME="feedveil-demo" if config.demo else "feedveil",
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=LIFETIME,
    )
    manager = LoginManager(app, add_context_processor=False)
    manager.session_protection = None  # It ties a session to an IP address, which phones change.
    manager.user_loader(lambda token: _load(session_token=token))
    if config.demo:
        manager.request_loader(lambda _request: _load())


def me() -> Adult:
    return current_user.adult


def sign_in(adult: Adult) -> None:
    clear()
    login_user(SignedIn(adult))


def clear() -> None:
    """All but the forms' token, so that a page which is open in another tab still works."""
    for name in session.keys() - {"csrf_token"}:
        del session[name]


def _load(**matching: str) -> SignedIn | None:
    adult = db().scalar(select(Adult).filter_by(**matching).limit(1))
    return SignedIn(adult) if adult else None
