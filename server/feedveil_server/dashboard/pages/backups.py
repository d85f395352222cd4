"""Saving a backup and putting one back, for whoever runs the server."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from flask import Blueprint, abort, render_template, request, url_for
from werkzeug import Response

from feedveil import FeedveilError
from feedveil_server.context import database
from feedveil_server.dashboard import sessions
from feedveil_server.dashboard.downloads import download
from feedveil_server.dashboard.gate import not_in_demo, takes_a_file
from feedveil_server.dashboard.ownership import require_owner
from feedveil_server.dashboard.pages.account import require_password
from feedveil_server.dashboard.transaction import db, saved
from feedveil_server.storage import backup, daily_backups, damage

blueprint = Blueprint("backups", __name__, url_prefix="/settings/backups")


@blueprint.get("")
def show() -> str:
    require_owner()
    return render_template(
        "backups.html",
        daily=daily_backups.listing(database()),
        folder=database().backups_folder,
        kept=daily_backups.KEPT,
        damaged=damaged_files(),
    )


@blueprint.post("/download")
@not_in_demo
def save() -> Response:
    require_owner()
    require_password()
    db().commit()

    def write(file: IO[bytes]) -> None:
        with TemporaryDirectory() as scratch:
            backup.back_up(database(), copy := Path(scratch, "backup"))
            with copy.open("rb") as content:
                shutil.copyfileobj(content, file)

    return download("feedveil", "backup", write)


@blueprint.post("/restore")
@not_in_demo
@takes_a_file
def restore() -> Response:
    require_owner()
    require_password()
    return restore_the_chosen_backup()


@blueprint.post("/delete-damaged")
def delete_damaged() -> Response:
    require_owner()
    for file in damaged_files():
        file.unlink()
    return saved("The damaged database has been deleted.", url_for(".show"))


def restore_the_chosen_backup() -> Response:
    db().commit()  # The restore needs the write lock.
    daily = {file.name: file for file in daily_backups.listing(database()).values()}
    content: IO[bytes]
    if upload := request.files.get("file"):
        content = upload.stream
    elif file := daily.get(request.form.get("daily", "")):
        content = file.open("rb")
    else:
        abort(400, "That backup is no longer here, so nothing was changed. Choose another.")
    try:
        with backup.opened(content, "That file") as source:
            content.close()  # Windows could not prune a backup that is open.
            daily_backups.restore(database(), source)
    except FeedveilError as error:
        abort(400, f"{error} Nothing was changed.")
    sessions.clear()
    return saved("The backup is back. Sign in to carry on.", url_for("sign_in.sign_in"))


def damaged_files() -> list[Path]:
    path = database().path
    return damage.files_set_aside(path.parent) if path else []
