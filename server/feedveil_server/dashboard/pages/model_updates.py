"""Offering a model and the site rules to browsers, for whoever runs the server."""

from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Blueprint, abort, render_template, request, url_for
from werkzeug import Response
from werkzeug.utils import secure_filename

from feedveil import FeedveilError
from feedveil.bundle import SHIPPED_BUNDLE
from feedveil_server import updates
from feedveil_server.dashboard.gate import not_in_demo, takes_a_file
from feedveil_server.dashboard.ownership import require_owner
from feedveil_server.dashboard.pages.account import require_password
from feedveil_server.dashboard.transaction import db, saved

blueprint = Blueprint("model_updates", __name__, url_prefix="/settings/updates")


@blueprint.get("")
def show() -> str:
    require_owner()
    return render_template("model_updates.html", published=updates.history(db()))


@blueprint.post("/publish")
@not_in_demo
@takes_a_file
def publish() -> Response:
    require_owner()
    require_password()
    db().commit()  # Trying the model out must not hold the write lock.
    try:
        if version := request.form.get("version", type=int):
            update = updates.go_back_to(db(), version)
        else:
            update = updates.publish(db(), _checked_files())
    except FeedveilError as error:
        abort(400, str(error))
    return saved(f"Browsers will now be offered model {update.model}.", url_for(".show"))


def _checked_files() -> dict[str, bytes]:
    uploads = request.files.getlist("file")
    with TemporaryDirectory() as scratch:
        for upload in uploads:
            upload.save(Path(scratch, secure_filename(upload.filename or "") or "unnamed"))
        try:
            bundle = Path(scratch) if uploads else SHIPPED_BUNDLE
            return updates.check_and_pack(bundle, updates.packaged_sites())
        except FeedveilError as error:
            raise FeedveilError(str(error).replace(scratch, "the files that you chose")) from None
