"""The Flask application: the device API and the dashboard, over one database."""

import secrets
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, jsonify, render_template, request
from flask_wtf.csrf import CSRFError
from sqlalchemy.exc import DBAPIError, OperationalError
from werkzeug.exceptions import (
    BadRequest,
    HTTPException,
    InternalServerError,
    NotFound,
    ServiceUnavailable,
)
from werkzeug.middleware.proxy_fix import ProxyFix

from feedveil_server import api, dashboard, rate_limits, updates
from feedveil_server.api.errors import describe
from feedveil_server.api.sealing import LARGEST_BODY
from feedveil_server.config import Config
from feedveil_server.logs import log, log_failure
from feedveil_server.storage import settings
from feedveil_server.storage.damage import DAMAGED, is_damage
from feedveil_server.storage.database import DISK_FULL, Database, is_disk_full

SECURITY_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; "
    "img-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class InsufficientStorage(HTTPException):
    code = 507


def create_app(database: Database, config: Config) -> Flask:
    app = Flask(__name__, template_folder="dashboard/templates", static_folder="dashboard/static")
    app.extensions["feedveil.database"] = database
    app.extensions["feedveil.config"] = config
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY
    with database.writing() as session:
        app.secret_key = settings.secret(session, "cookie_key", secrets.token_urlsafe)
        updates.signing_key(session)  # Made now, so that serving it never has to write.
    if config.behind_proxy:
        app.wsgi_app = _trusting(config.proxy, app.wsgi_app)  # type: ignore[method-assign, assignment]

    rate_limits.install(app)
    api.install(app)
    dashboard.install(app, config, exempt=api.BLUEPRINTS)
    app.register_error_handler(Exception, _show_error)
    app.after_request(_add_security_headers)
    return app


def _trusting(proxy: str, app: WSGIApplication) -> WSGIApplication:
    """Believe X-Forwarded-For and X-Forwarded-Proto from the proxy, and from no one else."""
    forwarded = ProxyFix(app, x_for=1, x_proto=1)

    def choose(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return (forwarded if environ.get("REMOTE_ADDR") == proxy else app)(environ, start_response)

    return choose


def _show_error(cause: Exception) -> Response:
    error = _as_http_error(cause)
    if api.is_api_request():
        response = jsonify(describe(error))
    else:
        response = Response(render_template("error.html", error=error))
    response.status_code = error.code or 500
    response.headers.extend(header for header in error.get_headers() if header[0] != "Content-Type")
    return response


def _as_http_error(cause: Exception) -> HTTPException:
    if isinstance(cause, NotFound) and cause is request.routing_exception:
        return NotFound("There is no page at this address.")
    if isinstance(cause, CSRFError):
        return BadRequest("That page was out of date, so nothing was changed. Open it again.")
    if isinstance(cause, HTTPException):
        return cause
    if isinstance(cause, OperationalError) and is_disk_full(cause):
        log.error(DISK_FULL)
        return InsufficientStorage(DISK_FULL)
    if isinstance(cause, DBAPIError) and is_damage(cause.orig):
        log.error(DAMAGED)
        return ServiceUnavailable(DAMAGED)
    log_failure(request.endpoint or "a request", cause)
    if isinstance(cause, OperationalError):
        return ServiceUnavailable("The database does not answer. Try again in a moment.")
    return InternalServerError("Something went wrong in Feedveil, and nothing was changed.")


def _add_security_headers(response: Response) -> Response:
    for name, value in SECURITY_HEADERS.items():
        response.headers.setdefault(name, value)
    return response
