"""A child's browsers: pairing one, and unpairing it."""

from flask import Blueprint, abort, render_template, request, url_for
from werkzeug import Response

from feedveil_server import network
from feedveil_server.context import config
from feedveil_server.dashboard.gate import not_in_demo
from feedveil_server.dashboard.ownership import own_child, own_device
from feedveil_server.dashboard.sessions import me
from feedveil_server.dashboard.transaction import db, saved
from feedveil_server.family import pairing, restoring
from feedveil_server.storage import settings

blueprint = Blueprint("devices", __name__, url_prefix="/children/<id:child_id>/devices")


@blueprint.get("")
def show(child_id: int) -> str:
    urls = device_urls()
    return render_template(
        "devices.html",
        child=own_child(child_id),
        urls=urls,
        ask_where=controls_network() and urls == [config().local_url],
    )


@blueprint.post("/pair")
@not_in_demo
def pair(child_id: int) -> str:
    """Shows the code in its reply, as it is never stored."""
    child = own_child(child_id)
    if pairing.has_too_many_devices(child):
        abort(400, pairing.TOO_MANY_DEVICES)
    elsewhere = request.form.get("where") == "network"
    if elsewhere and controls_network():
        settings.turn_on(db(), "network_allowed")
    code = pairing.offer(db(), child)
    urls = device_urls()
    db().commit()
    no_network = controls_network() and not network.private_ip_addresses()
    return render_template(
        "pair.html", child=child, code=code, urls=urls, no_network=elsewhere and no_network
    )


@blueprint.post("/<device_id>/unpair")
def unpair(child_id: int, device_id: str) -> Response:
    child = own_child(child_id)
    pairing.unpair(db(), child, own_device(child, device_id), by="adult", adult=me().name)
    return saved(
        f"Unpaired. {child.name} will be told when that browser next connects.",
        url_for(".show", child_id=child.id),
    )


@blueprint.post("/<device_id>/show-restored")
def show_restored(child_id: int, device_id: str) -> Response:
    child = own_child(child_id)
    restoring.show_anyway(db(), child, own_device(child, device_id), by=me().name)
    return saved("That browser's posts are back.", url_for("log.show", child_id=child.id))


def controls_network() -> bool:
    return me().family.is_host and network.parent_decides(config())


def device_urls() -> list[str]:
    """An invited family comes in at the public URL: the host's own network is not theirs."""
    public_url = config().public_url
    if public_url and not me().family.is_host:
        return [public_url]
    return network.device_urls(db(), config())
