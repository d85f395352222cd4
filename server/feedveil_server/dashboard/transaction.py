"""Each request's one transaction. Nothing is kept unless the view calls `saved`."""

from collections.abc import Callable
from typing import Any, TypeVar

from flask import current_app, flash, g, redirect, request
from sqlalchemy.orm import Session
from werkzeug import Response

from feedveil_server.context import database

View = TypeVar("View", bound=Callable[..., Any])

_reading_views: set[object] = set()


def reads_only(view: View) -> View:
    """Mark a POST that changes nothing, so that it holds up no one's writes."""
    _reading_views.add(view)
    return view


def current_view() -> object:
    return current_app.view_functions.get(request.endpoint or "")


def is_change() -> bool:
    return request.method == "POST" and current_view() not in _reading_views


def db() -> Session:
    if "db" not in g:
        g.db = database().session(writes=is_change())
    return g.db


def saved(message: str | None, url: str) -> Response:
    db().commit()
    if message:
        flash(message)
    return redirect(url, 303)


def close(_error: BaseException | None = None) -> None:
    if session := g.pop("db", None):
        session.close()
