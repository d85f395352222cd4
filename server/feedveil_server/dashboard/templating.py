"""What every template can use."""

from datetime import date, datetime, timedelta

from flask import Flask

from feedveil.evidence.phrases import web_link
from feedveil.message import Message
from feedveil_server import wording
from feedveil_server.context import config
from feedveil_server.dashboard.ownership import is_owner
from feedveil_server.dashboard.sessions import me
from feedveil_server.dashboard.transaction import db
from feedveil_server.family import space
from feedveil_server.storage.columns import now
from feedveil_server.storage.models import Device, Item

SILENT_AFTER = timedelta(days=2)


def local(moment: datetime) -> datetime:
    return moment.astimezone(me().family.zone)


def today() -> date:
    return local(now()).date()


def day_name(when: date) -> str:
    return wording.day_name(local(when).date() if isinstance(when, datetime) else when, today())


def clock_time(moment: datetime) -> str:
    return f"{local(moment):%H:%M}"


def day_and_time(moment: datetime) -> str:
    return f"{day_name(moment)}, {clock_time(moment)}"


def when_sent(item: Item, *, with_day: bool = True) -> str:
    """No more exactly than the site said it."""
    time, moment = item.message.time, local(item.happened_at)
    exact = day_and_time(moment) if with_day else clock_time(moment)
    if time is None:
        return f"First seen {exact}"
    return {
        "hour": f"About {exact}",
        "day": day_name(moment),
        "week": f"About {wording.full_date(moment)}",
        "month": f"About {moment:%B %Y}",
        "year": f"About {moment:%Y}",
    }.get(time.precision, exact)


def link_to(message: Message) -> str | None:
    return web_link(message.id) or web_link(message.conversation.address)


def is_silent(device: Device) -> bool:
    return now() - device.last_contact_at > SILENT_AFTER


def install(app: Flask, child_tabs: dict[str, str]) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        me=me, is_owner=is_owner, server=config, wording=wording, child_tabs=child_tabs
    )
    app.jinja_env.tests.update(silent=is_silent, full=lambda family: space.is_full(db(), family))
    app.jinja_env.filters.update(
        day_name=day_name,
        clock_time=clock_time,
        day_and_time=day_and_time,
        when_sent=when_sent,
        link_to=link_to,
        sender_name=wording.sender_name,
        ago=wording.ago,
        counted=wording.counted,
        short_date=wording.short_date,
    )
