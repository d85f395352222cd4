"""Loading a record for the signed-in adult. Another family's looks as if it did not exist."""

from flask import abort
from sqlalchemy import select

from feedveil_server.dashboard.gate import is_from_this_computer
from feedveil_server.dashboard.sessions import me
from feedveil_server.dashboard.transaction import db, is_change
from feedveil_server.family.items import lock_child
from feedveil_server.storage.models import Child, Device, Item

GONE = "There is nothing here. It may have been withdrawn or deleted."


def own_child(child_id: int) -> Child:
    child = db().scalar(select(Child).filter_by(id=child_id, family_id=me().family_id))
    if child and is_change():
        child = lock_child(db(), child.id)
    return child or abort(404, GONE)


def own_item(child: Child, item_id: int) -> Item:
    item = db().get(Item, item_id)
    return item if item and item.child_id == child.id else abort(404, GONE)


def own_device(child: Child, device_id: str) -> Device:
    devices = {device.id: device for device in child.devices}
    return devices.get(device_id) or abort(404, GONE)


def is_owner() -> bool:
    """Whether this is the adult who runs the server, at its computer, where its files are too."""
    return me().family.is_host and me().is_founder and is_from_this_computer()


def require_owner() -> None:
    if not is_owner():
        abort(403, "Only the adult who set up this server can do that, on its own computer.")


def require_founder() -> None:
    if not me().is_founder:
        abort(403, "Only the adult who set up this family can do that.")
