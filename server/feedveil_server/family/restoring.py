"""After a backup is put back, a browser's posts stay hidden until it says which it withdrew."""

from collections.abc import Sequence

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from feedveil_server.family import history, pairing
from feedveil_server.storage.models import Child, Delivery, Device, Item


def begin(session: Session, devices: Sequence[Device]) -> None:
    """Call it for every device, in the transaction that restores."""
    pairing.revise(devices)
    for device in devices:
        device.restored = True
        sent = select(Delivery.item_id).filter_by(device_id=device.id)
        session.execute(update(Item).where(Item.id.in_(sent)).values(hidden=True))
    for child_id in {device.child_id for device in devices if device.child_id}:
        history.add(session, child_id, "restored")


def finish(session: Session, child: Child, device: Device) -> None:
    """Show its posts, except those that a browser which is still to be heard from sent too."""
    device.restored = False
    waiting = [other.id for other in child.devices if other.restored]
    unsure = select(Delivery).where(Delivery.item_id == Item.id, Delivery.device_id.in_(waiting))
    hidden = update(Item).filter_by(child_id=child.id, hidden=True)
    session.execute(hidden.where(~unsure.exists()).values(hidden=False))


def show_anyway(session: Session, child: Child, device: Device, by: str) -> None:
    if device.restored:
        history.add(session, child.id, "revealed", browser=device.name, by=by)
        finish(session, child, device)
