"""A child's first page: what is urgent, what is being shared, and how it has been going."""

from datetime import timedelta

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from feedveil_server import wording
from feedveil_server.dashboard import chart
from feedveil_server.dashboard.ownership import own_child
from feedveil_server.dashboard.sessions import me
from feedveil_server.dashboard.templating import today
from feedveil_server.dashboard.transaction import db, saved
from feedveil_server.family import alerts, history, log, trends
from feedveil_server.storage.models import Child

URGENT = log.Filters(urgent=True, status="new")
SENT = log.Filters(origin="by_child", status="new")
PERIODS = (14, 30, 90)
SHOWN = 5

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
    urgent = log.last_to_arrive(db(), child, URGENT, SHOWN + 1)
    sent = log.last_to_arrive(db(), child, SENT, 2 * SHOWN + 1)
    sent = [item for item in sent if item not in urgent[:SHOWN]]
    above = [*urgent[:SHOWN], *sent[:SHOWN]]
    latest = log.newest(db(), child, log.Filters(), len(above) + SHOWN)
    return render_template(
        "overview.html",
        child=child,
        shown=SHOWN,
        urgent=urgent,
        sent=sent,
        latest=[item for item in latest if item not in above],
        alerts=alerts.waiting(db(), child),
        most_alerts=alerts.MOST_SHOWN,
        events=history.latest(db(), child, SHOWN),
        senders=trends.senders(db(), child, limit=SHOWN),
        days=days,
        periods=PERIODS,
        shared_chart=chart.stack(in_order, since, today()),
        counted_chart=chart.stack(counted, since, today()),
    )


@blueprint.post("/alerts/<id:newest_id>/handled")
def clear_alerts(child_id: int, newest_id: int) -> Response:
    child = own_child(child_id)
    alerts.mark_as_talked_about(db(), child, newest_id, by=me().name)
    return saved(
        "Marked as talked about. The history has Undo.", url_for(".show", child_id=child.id)
    )


def urgent_count(child: Child) -> int:
    return log.count(db(), child, URGENT) + len(alerts.waiting(db(), child))
