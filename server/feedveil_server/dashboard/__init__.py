"""The parents' dashboard.

To add a page, give it a module with a `blueprint` in pages/ and list it in PAGES. It needs a
signed-in adult unless it is marked `@public`. A page about one child gets it from `own_child`,
extends child.html and joins CHILD_TABS.
"""

from collections.abc import Sequence

from flask import Blueprint, Flask
from flask_wtf import CSRFProtect
from werkzeug.routing import IntegerConverter

from feedveil_server.config import Config
from feedveil_server.dashboard import gate, sessions, templating, transaction
from feedveil_server.dashboard.pages import (
    account,
    backups,
    devices,
    evidence,
    guidance,
    history,
    home,
    item,
    landing,
    log,
    model_updates,
    notifications,
    overview,
    patterns,
    phone,
    senders,
    settings,
    sign_in,
)

PAGES = (
    account,
    backups,
    devices,
    evidence,
    guidance,
    history,
    home,
    item,
    landing,
    log,
    model_updates,
    notifications,
    overview,
    patterns,
    phone,
    senders,
    settings,
    sign_in,
)
CHILD_TABS = {
    "overview.show": "Overview",
    "log.show": "Log",
    "senders.show": "Senders",
    "patterns.show": "Patterns",
    "evidence.choose": "Report",
    "history.show": "History",
    "devices.show": "Devices",
}


class IdConverter(IntegerConverter):
    regex = "[0-9]{1,15}"  # Anything longer could overflow a database's integers.


def install(app: Flask, config: Config, *, exempt: Sequence[Blueprint]) -> None:
    """Add the dashboard to `app`, guarding every route but those of `exempt`."""
    app.url_map.converters["id"] = IdConverter
    app.teardown_request(transaction.close)
    sessions.install(app, config)
    gate.install(app, exempt)
    app.config["WTF_CSRF_TIME_LIMIT"] = None  # The token ends with the session.
    csrf = CSRFProtect(app)
    for blueprint in exempt:
        csrf.exempt(blueprint)
    templating.install(app, CHILD_TABS)
    for page in PAGES:
        app.register_blueprint(page.blueprint)
