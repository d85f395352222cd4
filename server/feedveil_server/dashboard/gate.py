"""Who may reach the dashboard, and from where. A new page is closed unless it says otherwise."""

from collections.abc import Sequence
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Blueprint, Flask, abort, g, redirect, request, url_for
from flask_login import current_user
from werkzeug import Response

from feedveil_server import rate_limits
from feedveil_server.config import LARGEST_UPLOAD
from feedveil_server.context import config
from feedveil_server.dashboard.sessions import me
from feedveil_server.dashboard.transaction import View, current_view, db, is_change
from feedveil_server.family import readers

LOCAL_NAMES = {"localhost", "127.0.0.1", "::1"}
FORWARDING_HEADERS = (
    "Forwarded",
    "Via",
    "X-Forwarded-For",
    "X-Forwarded-Host",
    "X-Forwarded-Proto",
    "X-Real-IP",
)

_public_views: set[object] = set()
_views_for_any_network: set[object] = set()
_views_not_in_demo: set[object] = set()
_views_with_uploads: set[object] = set()


def public(view: View) -> View:
    """Mark a page that needs no sign-in."""
    _public_views.add(view)
    return view


def on_any_network(view: View) -> View:
    """Mark a page that shows nothing private and takes no input, so plain HTTP will do."""
    _views_for_any_network.add(view)
    return view


def not_in_demo(view: View) -> View:
    """Mark an action that would mix real people or data with the sample family."""
    _views_not_in_demo.add(view)
    return view


def takes_a_file(view: View) -> View:
    """Mark an action to which someone at this computer may send a large file."""
    _views_with_uploads.add(view)
    return view


def install(app: Flask, exempt: Sequence[Blueprint]) -> None:
    unguarded = {blueprint.name for blueprint in exempt}
    on_any_network(app.view_functions["static"])

    @app.before_request
    def guard() -> Response | None:
        if request.routing_exception or request.blueprint in unguarded:
            return None
        if current_view() in _views_for_any_network:
            return None
        _require_safe_connection()
        if current_view() in _views_with_uploads and is_from_this_computer():
            request.max_content_length = LARGEST_UPLOAD
        # This also reads the whole body, so that a slow upload never holds the write lock.
        if any("\0" in value for _, value in request.values.items(multi=True)):
            abort(400, "What was entered holds a character that cannot be stored.")
        if config().demo and is_change() and current_view() in _views_not_in_demo:
            abort(403, "That is switched off in the demo. Run `feedveil serve` for the real thing.")
        if current_view() in _public_views:
            return None
        if not current_user.is_authenticated:
            return redirect(url_for("sign_in.sign_in"), 303)
        readers.restrict(db(), me())
        # For the page's frame, which must still render if the database fails later on.
        g.signed_in, g.notification_failed = True, me().notification_failed
        if request.method == "POST":
            rate_limits.spend(rate_limits.CHANGES_PER_ADULT, me().id)
        return None


def _require_safe_connection() -> None:
    if not request.is_secure and not is_from_this_computer():
        abort(
            403,
            "To keep it private, the dashboard opens only on the computer that runs Feedveil, "
            "or at an https:// address.",
        )
    # Any web page can point a name of its own at this computer, and then read what we answer.
    expected = {urlsplit(config().dashboard_url).hostname} if request.is_secure else LOCAL_NAMES
    if _requested_name() not in expected:
        abort(400, f"The dashboard does not answer to that name. Open {config().dashboard_url}")


def _requested_name() -> str | None:
    try:
        return urlsplit(f"//{request.host}").hostname
    except ValueError:
        return None


def is_from_this_computer() -> bool:
    if any(header in request.headers for header in FORWARDING_HEADERS):
        return False
    return ip_address(request.remote_addr or "0.0.0.0").is_loopback
