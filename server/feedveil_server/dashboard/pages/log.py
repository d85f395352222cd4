"""A child's log, by day, with filters and search."""

from itertools import groupby

from flask import Blueprint, render_template, url_for

from feedveil_server.dashboard.filter_form import FilterForm
from feedveil_server.dashboard.ownership import own_child
from feedveil_server.dashboard.templating import day_name
from feedveil_server.dashboard.transaction import db
from feedveil_server.family import log
from feedveil_server.storage.columns import from_milliseconds, now, to_milliseconds

blueprint = Blueprint("log", __name__, url_prefix="/children/<id:child_id>/log")


@blueprint.get("")
@blueprint.get("/before/<id:milliseconds>/<id:item_id>")
def show(child_id: int, milliseconds: int | None = None, item_id: int = 0) -> str:
    child = own_child(child_id)
    form = FilterForm.from_request()
    before = None
    if milliseconds is not None:
        before = from_milliseconds(min(milliseconds, to_milliseconds(now()))), item_id
    page = log.page(db(), child, form.filters(), before)

    older_url = None
    if page.older:
        seen_at, last_id = page.older
        position = to_milliseconds(seen_at)
        older_url = url_for(
            ".show", child_id=child.id, milliseconds=position, item_id=last_id, **form.query()
        )
    days = [(day, list(items)) for day, items in groupby(page.items, lambda i: day_name(i.seen_at))]
    return render_template(
        "log.html", child=child, form=form, page=page, days=days, older_url=older_url
    )
