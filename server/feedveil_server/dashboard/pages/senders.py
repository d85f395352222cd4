"""Who has sent the most."""

from flask import Blueprint, render_template

from feedveil_server.dashboard.ownership import own_child
from feedveil_server.dashboard.transaction import db
from feedveil_server.family import trends

PAGE_SIZE = 50

blueprint = Blueprint("senders", __name__, url_prefix="/children/<id:child_id>/senders")


@blueprint.get("")
@blueprint.get("/after/<id:skip>")
def show(child_id: int, skip: int = 0) -> str:
    child = own_child(child_id)
    senders = trends.senders(db(), child, limit=PAGE_SIZE + 1, skip=skip)
    return render_template(
        "senders.html",
        child=child,
        senders=senders[:PAGE_SIZE],
        next_skip=skip + PAGE_SIZE if len(senders) > PAGE_SIZE else None,
    )
