"""A child's first page: what is urgent, what is being shared, and how it has been going."""

from datetime import timedelta

from flask import Blueprint, render_template, request, url_for
from sqlalchemy import update
from werkzeug import Response

from feedveil_server import wording
from feedveil_server.dashboard import chart
from feedveil_server.dashboard.ownership import own_child
from feedveil_server.dashboard.templating import today
from feedveil_server.dashboard.transaction import db, saved
from feedveil_server.family import log, trends
from feedveil_server.storage.models import Alert, Child

URGENT = log.Filters(urgent=True, status="new")
PERIODS = (14, 30, 90)
SHOWN = 5
COUNTED_AT_MOST = 100

blueprint = Blueprint("overview", __name__, url_prefix="/children/<id:child_id>")


@blueprint.get("")
def show(child_id: int) -> str:
    child = own_child(child_id)
    days = request.args.get("days", type=int)
    days = days if days is not None and days in PERIODS else 30
    since = today() - timedelta(days - 1)
    shared = trends.shared_by_category(db(), child, since)
    in_order = {category: shared.get(category, {}) for category in wording.CATEGORIES}
    counted = {"counted": trends.counted_on_devices(db(), child, since)}
    return render_template(
        "overview.html",
        child=child,
        urgent=log.page(db(), child, URGENT, size=SHOWN),
        alerts=log.waiting_alerts(db(), child, COUNTED_AT_MOST),
        most_alerts=COUNTED_AT_MOST,
        latest=log.page(db(), child, log.Filters(), size=SHOWN),
        senders=trends.senders(db(), child, limit=SHOWN),
        days=days,
        periods=PERIODS,
        shared_chart=chart.stack(in_order, since, today()),
        counted_chart=chart.stack(counted, since, today()),
    )


@blueprint.post("/alerts/<id:newest_id>/handled")
def clear_alerts(child_id: int, newest_id: int) -> Response:
    """Only up to the newest that the page showed: one that came since must still be seen."""
    child = own_child(child_id)
    shown = update(Alert).filter_by(child_id=child.id, handled=False).where(Alert.id <= newest_id)
    db().execute(shown.values(handled=True))
    return saved("Marked as talked about.", url_for(".show", child_id=child.id))


def urgent_count(child: Child) -> int:
    alerts = log.waiting_alerts(db(), child, COUNTED_AT_MOST)
    return log.count(db(), child, URGENT, COUNTED_AT_MOST) + len(alerts)
