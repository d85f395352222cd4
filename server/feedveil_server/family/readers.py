"""Which adults may read what a browser sent: only those of whom the child knows."""

from sqlalchemy import event, select, update
from sqlalchemy.orm import ORMExecuteState, Session, with_loader_criteria

from feedveil_server.storage.models import (
    Adult,
    Alert,
    Child,
    DailyCount,
    Delivery,
    Device,
    Event,
    Item,
)


def restrict(session: Session, adult: Adult) -> None:
    """From now on the session finds only what this adult may read, whatever a page asks for.

    The few statements that must reach every row go through `session.connection()`.
    """
    theirs = select(Device.id, Device.child_id).join(Child).filter_by(family_id=adult.family_id)
    told = dict(session.execute(theirs.where(Device.newest_reader >= adult.id)).all())
    criteria = [
        with_loader_criteria(Item, ~Item.hidden & (Item.newest_reader >= adult.id)),
        with_loader_criteria(Alert, Alert.device_id.in_(list(told))),
        with_loader_criteria(DailyCount, DailyCount.device_id.in_(list(told))),
        with_loader_criteria(Event, Event.child_id.in_(list(told.values()))),
    ]

    @event.listens_for(session, "do_orm_execute")
    def add_criteria(state: ORMExecuteState) -> None:
        if state.is_select:
            state.statement = state.statement.options(*criteria)


def note_known_adults(session: Session, child: Child, device: Device, names: list[str]) -> None:
    adults = child.family.adults
    newest = adults[-1].id
    if newest > device.newest_reader and names == [adult.name for adult in adults]:
        device.newest_reader = newest
        sent = Item.id.in_(select(Delivery.item_id).filter_by(device_id=device.id))
        session.execute(
            update(Item).where(sent, Item.newest_reader < newest).values(newest_reader=newest)
        )
