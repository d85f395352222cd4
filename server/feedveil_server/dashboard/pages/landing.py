"""What a child sees on opening a link that was meant to be pasted into the extension."""

from flask import Blueprint, render_template

from feedveil_server.dashboard.gate import on_any_network

blueprint = Blueprint("landing", __name__)


@blueprint.get("/pair")
@on_any_network
def pair() -> str:
    return render_template("landing.html", pairing=True)


@blueprint.get("/follow")
@on_any_network
def follow() -> str:
    return render_template("landing.html", pairing=False)
