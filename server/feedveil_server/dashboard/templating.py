"""What every template can use."""

from datetime import date, datetime, timedelta

from flask import Flask

from feedveil_server import wording
from feedveil_server.context import config
from feedveil_server.dashboard.sessions import me
from feedveil_server.family import space
from feedveil_server.storage.columns import now
from feedveil_server.storage.models import Device

SILENT_AFTER = timedelta(days=2)


def local(moment: datetime) -> datetime:
    return moment.astimezone(me().family.zone)


def today() -> date:
    return local(now()).date()


def day_name(moment: datetime) -> str:
    return wording.day_name(local(moment).date(), today())


def clock_time(moment: datetime) -> str:
    return f"{local(moment):%H:%M}"


def day_and_time(moment: datetime) -> str:
    return f"{day_name(moment)}, {clock_time(moment)}"


def is_silent(device: Device) -> bool:
    return now() - device.last_contact_at > SILENT_AFTER


def install(app: Flask, child_tabs: dict[str, str]) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(me=me, server=config, wording=wording, child_tabs=child_tabs)
    app.jinja_env.tests.update(silent=is_silent, full=space.is_full)
    app.jinja_env.filters.update(
        day_name=day_name,
        clock_time=clock_time,
        day_and_time=day_and_time,
        ago=wording.ago,
        counted=wording.counted,
        short_date=wording.short_date,
    )
