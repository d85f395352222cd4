"""A child's log, by day, with filters and search."""

from flask import Blueprint, render_template, url_for

from feedveil_server.dashboard.filter_form import FilterForm
from feedveil_server.dashboard.ownership import own_child
from feedveil_server.dashboard.transaction import db
from feedveil_server.family import log
from feedveil_server.storage.columns import from_milliseconds, to_milliseconds

PAGE_SIZE = 30
LAST_MILLISECOND = 10**14  # A date holds none much later.

blueprint = Blueprint("log", __name__, url_prefix="/children/<id:child_id>/log")


@blueprint.get("")
@blueprint.get("/before/<id:milliseconds>/<id:item_id>")
def show(child_id: int, milliseconds: int | None = None, item_id: int = 0) -> str:
    child = own_child(child_id)
    form = FilterForm.from_request()
    before = None
    if milliseconds is not None:
        before = from_milliseconds(min(milliseconds, LAST_MILLISECOND)), item_id
    found = log.newest(db(), child, form.filters(), PAGE_SIZE + 1, before)
    items, older_url = found[:PAGE_SIZE], None
    if found[PAGE_SIZE:]:
        place = max(0, to_milliseconds(items[-1].happened_at))
        older_url = url_for(
            ".show", child_id=child.id, milliseconds=place, item_id=items[-1].id, **form.query()
        )
    return render_template("log.html", child=child, form=form, found=items, older_url=older_url)
