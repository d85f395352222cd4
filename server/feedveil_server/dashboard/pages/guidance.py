"""What to do, and how to talk about it."""

from flask import Blueprint, render_template

blueprint = Blueprint("guidance", __name__)


@blueprint.get("/guidance")
def show() -> str:
    return render_template("guidance.html")
