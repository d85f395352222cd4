"""A message's time as an export writes it, in any locale."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from feedveil.contract import read_json
from feedveil.inputs.chats.formats import pattern
from feedveil.message import Precision

ORDERS = ("dmy", "mdy", "ymd")
DAY = 86_400_000
MAX_LENGTH = 100
BUDDHIST_ERA = 543

_TIMES = read_json("times.json")
_FIRST_YEAR, _LAST_YEAR = _TIMES["years"]
_START, _END = (
    datetime(year, 1, 1, tzinfo=UTC).timestamp() * 1000 for year in (_FIRST_YEAR, _LAST_YEAR + 1)
)
_MONTHS = {name: n for n, names in enumerate(_TIMES["months"], 1) for name in names.split()}
_PLAIN = {ord(zero) + digit: str(digit) for zero in _TIMES["zeros"] for digit in range(10)}
_PLAIN |= dict.fromkeys((0xA0, 0x2009, 0x202F), " ")


class Stamp(NamedTuple):
    written: str
    # What the clock showed, in milliseconds since 1970, under each order that makes sense of it.
    readings: dict[str, int]
    # Minutes ahead of UTC, if it says.
    offset: int | None
    precision: Precision


def read_stamp(written: str) -> Stamp | None:
    if len(written) > MAX_LENGTH:
        return None
    if pattern(r"\d+(\.\d+)?").fullmatch(written):
        return _from_epoch(written)
    plain = written if written.isascii() else written.translate(_PLAIN)
    zone = pattern(_TIMES["offset"]).search(plain)
    text = plain[: zone.start() if zone else None].lower()
    clock = pattern(_TIMES["clock"]).search(text)
    readings, rest, half = _day(text.replace(clock[0], " ", 1) if clock else text, bool(clock))
    hour, minute, second = clock.groups() if clock else (*rest, "", "", "")[:3]
    if not (readings and hour and minute) or int(hour) > 23 or int(minute) > 59:
        return None
    if int(second or 0) > 59:
        return None
    time = ((_on_full_clock(int(hour), half) * 60 + int(minute)) * 60 + int(second or 0)) * 1000
    offset = zone and int(zone["hours"] or 0) * 60 + int(zone["minutes"] or 0)
    return Stamp(
        written,
        {order: day + time for order, day in readings.items()},
        -offset if zone and offset and zone["sign"] == "-" else offset,
        "second" if second else "minute",
    )


def _from_epoch(written: str) -> Stamp | None:
    number = float(written)
    for at in (number * 1000, number, number / 1000):
        if _START <= at < _END:
            return Stamp(written, dict.fromkeys(ORDERS, int(at)), 0, "second")
    return None


@lru_cache(4096)
def _day(text: str, had_clock: bool) -> tuple[dict[str, int], list[str], str | None]:
    """The day under each order, the figures after it, and the part of the day that it names."""
    figures = re.findall("[0-9]+", text)
    words = pattern(_TIMES["between_words"]).split(text)
    month = next(filter(None, map(_MONTHS.get, words)), None)
    count = 2 if month and had_clock and len(figures) == 2 else 3
    days = {order: _day_in_order(figures[:count], month, order) for order in ORDERS}
    halves = (h for h in ("night", "afternoon", "morning") if pattern(_TIMES[h]).search(text))
    return {o: day for o, day in days.items() if day}, figures[count:], next(halves, None)


def _on_full_clock(hour: int, half: str | None) -> int:
    if hour > 12 or not half:
        return hour
    return hour % 12 + 12 * (half == "afternoon" or (half == "night" and 6 <= hour < 12))


def _day_in_order(figures: list[str], month: int | None, order: str) -> int | None:
    is_year_first = bool(figures) and len(figures[0]) == 4
    layout = "ymd" if is_year_first else order
    if len(figures) == 2 and month:
        layout = "yd" if is_year_first else "dy"
    if len(figures) != len(layout):
        return None
    parts = {"m": month or 0, **dict(zip(layout, map(int, figures), strict=True))}
    year = parts["y"]
    if year < 100:
        year += 2000 if year + 2000 <= _LAST_YEAR else 2500
    if year > _LAST_YEAR:
        year -= BUDDHIST_ERA
    try:
        day = date(year, parts["m"], parts["d"])
    except (ValueError, OverflowError):
        return None
    return (day - date(1970, 1, 1)).days * DAY if _FIRST_YEAR <= year <= _LAST_YEAR else None


def possible_orders(stamps: Iterable[Stamp | None]) -> list[str]:
    """The orders that a file's dates allow. More than one is a question for the user."""
    readings = [stamp.readings for stamp in stamps if stamp]
    days = {order: [each[order] // DAY for each in readings if order in each] for order in ORDERS}
    most = max(map(len, days.values()))
    steps = {o: [b - a for a, b in pairwise(days[o])] for o in ORDERS if len(days[o]) == most}
    distance = {order: sum(map(abs, each)) for order, each in steps.items()}
    # 14/03/26 could be in 2014, but a chat covers less time when it is read rightly.
    likely = [
        order
        for order in steps
        if order != "ymd" or all(distance[order] < distance[o] for o in steps if o != order)
    ]
    in_order = [order for order in likely if distance[order] == abs(sum(steps[order]))]
    distinct: dict[tuple[int, ...], str] = {}
    for order in in_order or likely:
        distinct.setdefault(tuple(days[order]), order)
    return list(distinct.values())
