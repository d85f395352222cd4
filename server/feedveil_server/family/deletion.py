"""Deleting an adult's account, or a child's or a family's whole record."""

from sqlalchemy import delete
from sqlalchemy.orm import Session

from feedveil_server.family import accounts, items, pairing
from feedveil_server.storage.models import Adult, Child, Delivery, Family
from feedveil_server.storage.scrubbing import request_scrub


def delete_child(session: Session, child: Child) -> None:
    pairing.revise(child.devices)
    for device in child.devices:
        pairing.unpair(session, child, device, by="adult")
        device.name = ""
        session.execute(delete(Delivery).filter_by(device_id=device.id))
    session.execute(delete(Child).filter_by(id=child.id))
    request_scrub(session)


def delete_adult(session: Session, adult: Adult) -> None:
    accounts.cancel_links(session, adult.family_id)
    session.execute(delete(Adult).filter_by(id=adult.id))
    request_scrub(session)


def delete_family(session: Session, family: Family) -> None:
    for child in family.children:
        items.lock_child(session, child.id)
        delete_child(session, child)
    session.execute(delete(Family).filter_by(id=family.id))
    request_scrub(session)
