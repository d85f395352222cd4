"""Choosing items, and taking them away as a report or a spreadsheet."""

from collections.abc import Iterator
from itertools import islice

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import BooleanField

from feedveil.evidence import Preface, report_csv, report_html
from feedveil_server.dashboard import fields
from feedveil_server.dashboard.downloads import download
from feedveil_server.dashboard.filter_form import FilterForm
from feedveil_server.dashboard.ownership import own_child
from feedveil_server.dashboard.transaction import db, reads_only
from feedveil_server.exports.exhibits import exhibit_of
from feedveil_server.family import log
from feedveil_server.storage.models import Child, Item

MOST_ITEMS = 1000
# The report carries its own styles, so that it is one file.
REPORT_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
)

blueprint = Blueprint("evidence", __name__, url_prefix="/children/<id:child_id>/report")


class ReportForm(FlaskForm):
    prepared_by = fields.line("Your full name (optional)", 100, required=False)
    introduction = fields.paragraph(
        "Background (optional)",
        5000,
        required=False,
        description="When it began, how it is affecting your child, and what you are asking for.",
    )
    with_notes = BooleanField("Include the notes that you and your child wrote")


@blueprint.route("", methods=["GET", "POST"])
@reads_only
def choose(child_id: int) -> ResponseReturnValue:
    """The query string says which items: ticked ones, a filter's, or else all confirmed ones."""
    child = own_child(child_id)
    form = ReportForm()
    if not form.validate_on_submit():
        return render_template(
            "evidence.html",
            child=child,
            form=form,
            source=_source(),
            total=log.count(db(), child, _filters()),
            most_items=MOST_ITEMS,
        )
    zone, with_notes = child.family.zone, form.with_notes.data
    if request.form.get("as") == "csv":
        sheet = report_csv((exhibit_of(item, with_notes) for item in _chosen(child)), zone)
        return download("feedveil-log", "csv", lambda file: file.write(sheet.encode()))
    exhibits = [exhibit_of(item, with_notes) for item in _few_enough(_chosen(child))]
    preface = Preface(child.name, form.prepared_by.data or "", form.introduction.data or "")
    html = report_html(exhibits, preface, zone)
    if request.form.get("as") == "page":
        return Response(html, headers={"Content-Security-Policy": REPORT_POLICY})
    return download("feedveil-report", "html", lambda file: file.write(html.encode()))


def _source() -> str:
    return request.args.get("from", "confirmed")


def _filters() -> log.Filters:
    if _source() == "filter":
        return FilterForm.from_request().filters()
    if _source() == "ticked":
        return log.Filters(ids=[n for n in request.args.getlist("item", int) if 0 < n < 2**53])
    return log.Filters(status="confirmed")


def _chosen(child: Child) -> Iterator[Item]:
    filters = _filters()
    is_asked_for = filters.status == "dismissed" or filters.ids
    items = log.matching(db(), child, filters)
    return (item for item in items if item.status != "dismissed" or is_asked_for)


def _few_enough(chosen: Iterator[Item]) -> list[Item]:
    items = list(islice(chosen, MOST_ITEMS + 1))
    if not items:
        abort(400, "There is nothing to put in the report. Confirm or tick some items in the log.")
    if len(items) > MOST_ITEMS:
        abort(
            400,
            f"A report holds up to {MOST_ITEMS:,} items. Narrow the log by date or "
            "sender, or take the spreadsheet, which has no limit.",
        )
    return items
