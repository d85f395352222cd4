"""A column of dates and times, as people, spreadsheets and programs spell them."""

import math
import re
from array import array
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

from feedveil.errors import FeedveilError
from feedveil.inputs.chats.times import ORDERS

YEARS = range(1980, 2100)
MAX_CHARACTERS = 100
BLANKS = frozenset({"", "-", "?", "n/a", "na", "nan", "nat", "none", "null", "unknown"})
SPREADSHEET_DAY_ZERO = datetime(1899, 12, 30)
# Names with several meanings in common use, such as CST and IST, count only as the chosen zone's.
ZONE_HOURS = {
    **{"z": 0, "ut": 0, "utc": 0, "gmt": 0, "wet": 0, "west": 1, "bst": 1, "cet": 1, "cest": 2},
    **{"eet": 2, "eest": 3, "est": -5, "edt": -4, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8},
    **{"pdt": -7, "jst": 9, "awst": 8, "aest": 10, "aedt": 11, "nzst": 12, "nzdt": 13},
    **{"sgt": 8, "hkt": 8, "kst": 9, "myt": 8, "pht": 8, "ict": 7, "wib": 7, "pkt": 5, "msk": 3},
    **{"sast": 2, "eat": 3, "wat": 1, "brt": -3, "akst": -9, "akdt": -8, "hst": -10, "acst": 9.5},
}

_NUMBER = re.compile(r"\d+([.,]\d+)?(e\+?\d+)?", re.IGNORECASE)
_CLOCK = re.compile(
    r"""(?:(?<=\d)T|(?<![\w.:/+-]))(?P<hour>\d\d?)
    (?:(?:[:h]|\.(?!\d\d\.\d{4})(?<=[\sT]\d\d\.)|\.(?=\d\d\s?[ap]\.?m\b))(?P<minute>\d\d)
        (?:[:.](?P<second>\d\d)(?:[.,]\d+)?)?|(?=\s?[ap]\.?m\b))
    (?:\s?(?P<half>[ap])\.?\s?m\b\.?|\s?(?:h|hrs?|hours)\b\.?)?
    (?:\s?\(?(?:(?:GMT|UTC)?\s?(?P<offset>[+-]\d\d?(?::?\d\d)?)(?![\w./-])
        |\[?(?P<place>[a-z]+(?:/[a-z_-]+)+)\]?
        |(?P<name>z|utc|msk|wib|[a-z]{1,4}t)\b(?<!oct)(?<!sat)(?<!sept))\)?
        (?:\s?(?:[(\[].*[)\]]|UTC))?)?""",
    re.IGNORECASE | re.VERBOSE,
)
_FIGURES = re.compile(r"(?:[a-z]+day|[a-z]{3})?[, ]*(\d{1,4})[-/. ]+(\d\d?)[-/. ]+(\d{1,4})", re.I)
_MONTH = re.compile("jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", re.IGNORECASE)


class Spelling(NamedTuple):
    # The day under each order that makes sense of it.
    days: dict[str, date]
    clock: time | None


class Moment(NamedTuple):
    """Seconds since 1970, and whether the time of day is known."""

    seconds: float
    timed: bool


class TimeColumn:
    """`add` every cell, then `finish`: only the whole column can say which figure is the day.

    `zone` is for times that state none; None is this computer's.
    """

    def __init__(self, zone: tzinfo | None = None, order: str | None = None) -> None:
        self._zone = zone
        self._readings = {name: array("d") for name in ORDERS if order in (name, None)}
        self._timed = bytearray()
        self._all_at_midnight = True
        self._first_doubt = self._last_clue = ""

    def __len__(self) -> int:
        return len(self._timed)

    def add(self, text: str, place: Callable[[], str]) -> None:
        text = " ".join(text.split()).strip("'\u200e\u200f")
        if text.casefold() in BLANKS:
            self._timed.append(False)
            for seconds in self._readings.values():
                seconds.append(math.nan)
            return
        try:
            days, clock = _spelling(text, self._zone)
        except (ValueError, OverflowError) as error:
            raise FeedveilError(
                f"The time {text[:MAX_CHARACTERS]!r} in {place()} cannot be read: {error}. "
                "Write it like 2026-01-31 14:05."
            ) from error
        if not self._readings.keys() <= days.keys():
            self._narrow(days, f"{text!r} in {place()}")
        self._timed.append(clock is not None)
        clock = clock or time()
        self._all_at_midnight &= not (clock.hour or clock.minute or clock.second)
        last_day, value = None, 0.0
        for order, seconds in self._readings.items():
            if days[order] != last_day:
                if last_day and not self._first_doubt:
                    self._first_doubt = f"{text!r} in {place()}"
                last_day = days[order]
                value = datetime.combine(last_day, clock, clock.tzinfo or self._zone).timestamp()
            seconds.append(value)

    def _narrow(self, days: dict[str, date], cell: str) -> None:
        if self._readings.keys().isdisjoint(days):
            reason = self._last_clue or "--date-order"
            raise FeedveilError(
                f"The date {cell} has its day and month in another order than {reason}."
            )
        self._readings = {name: each for name, each in self._readings.items() if name in days}
        self._last_clue = cell

    def finish(self) -> "Moments":
        readings = dict(self._readings)
        # 31/01/26 could be in 2031, but a log spans fewer years when it is read rightly.
        year_first = readings.pop("ymd", None)
        if year_first is not None and all(_span(year_first) < _span(r) for r in readings.values()):
            readings["ymd"] = year_first
        if len({seconds.tobytes() for seconds in readings.values()}) > 1:
            raise FeedveilError(
                f"Nothing shows which figure is the day in dates such as {self._first_doubt}. "
                f"Add {' or '.join(f'--date-order {name}' for name in readings)}."
            )
        # A spreadsheet stores a bare date as its midnight.
        timed = bytearray(len(self)) if self._all_at_midnight else self._timed
        return Moments(next(iter(readings.values())), timed)


class Moments:
    def __init__(self, seconds: "array[float]", timed: bytearray) -> None:
        self._seconds, self._timed = seconds, timed

    def __getitem__(self, index: int) -> Moment | None:
        seconds = self._seconds[index]
        return None if math.isnan(seconds) else Moment(seconds, bool(self._timed[index]))

    def first_and_last(self) -> tuple[float, float] | None:
        return _extremes(self._seconds)


def _extremes(seconds: "array[float]") -> tuple[float, float] | None:
    first, last = (
        pick((each for each in seconds if not math.isnan(each)), default=None)
        for pick in (min, max)
    )
    return None if first is None or last is None else (first, last)


def _span(seconds: "array[float]") -> float:
    first, last = _extremes(seconds) or (0, 0)
    return last - first


def is_clock_alone(text: str) -> bool:
    return len(text) <= MAX_CHARACTERS and bool(_CLOCK.fullmatch(" ".join(text.split())))


def has_clock(text: str) -> bool:
    """A spreadsheet stores a bare date as its midnight."""
    with suppress(ValueError, OverflowError):
        return _spelling(" ".join(text.split()), None).clock not in (None, time())
    return True


def seconds_between(first: str, second: str) -> list[float]:
    """Under each order that makes sense of both."""
    one, other = (_spelling(" ".join(text.split()), None) for text in (first, second))

    def seconds(spelling: Spelling, order: str) -> float:
        return datetime.combine(spelling.days[order], spelling.clock or time()).timestamp()

    return [seconds(other, order) - seconds(one, order) for order in one.days.keys() & other.days]


def _spelling(text: str, zone: tzinfo | None) -> Spelling:
    if len(text) > MAX_CHARACTERS:
        raise ValueError("it is too long")
    if _NUMBER.fullmatch(text):
        return _whole(_from_number(text.replace(",", ".")))
    if len(text) > 10:
        with suppress(ValueError):
            whole = datetime.fromisoformat(text)
            if whole.year in YEARS:
                return _whole(whole)
    if not (found := _CLOCK.search(text)):
        return Spelling(_days(text), None)
    return Spelling(_days(f"{text[: found.start()]} {text[found.end() :]}"), _clock(found, zone))


def _whole(moment: datetime) -> Spelling:
    if moment.year not in YEARS:
        raise ValueError(f"it would be in the year {moment.year}")
    return Spelling(dict.fromkeys(ORDERS, moment.date()), moment.timetz().replace(microsecond=0))


def _from_number(text: str) -> datetime:
    """Its size tells the kinds apart, since each must land in YEARS."""
    if len(text) in (8, 12, 14) and text.isdigit() and int(text[:4]) in YEARS:
        return datetime.fromisoformat(f"{text[:8]}T{text[8:] or '00'}")
    if "e" in text.lower() and len(text) < 15:
        raise ValueError("a spreadsheet has rounded it")
    number = float(text)
    if 20_000 < number < 80_000:
        return SPREADSHEET_DAY_ZERO + timedelta(seconds=round(number * 86_400))
    for per_second in (1, 1e3, 1e6, 1e9):
        if 3e8 < number / per_second < 5e9:
            return datetime.fromtimestamp(number // per_second, UTC)
    raise ValueError("that number is neither a spreadsheet's date nor a Unix time")


def _clock(found: re.Match[str], home: tzinfo | None) -> time:
    hour = int(found["hour"])
    if (half := found["half"]) and hour <= 12:
        hour = hour % 12 + 12 * (half in "pP")
    zone = _zone(found["offset"], found["place"], found["name"], home)
    return time(hour, int(found["minute"] or 0), int(found["second"] or 0), tzinfo=zone)


@lru_cache(256)
def _zone(
    offset: str | None, place: str | None, name: str | None, home: tzinfo | None
) -> tzinfo | None:
    # dateutil would read GMT+3 as three hours behind, and drop a name that it does not know.
    if offset:
        figures = offset[1:].replace(":", "")
        hours, minutes = (figures[:-2], figures[-2:]) if len(figures) > 2 else (figures, "0")
        ahead = timedelta(hours=int(hours), minutes=int(minutes))
        return timezone(ahead if offset[0] == "+" else -ahead)
    if place:
        return named_zone(place)
    for month in (1, 7) if name and home else ():
        if (day := datetime(2025, month, 1, tzinfo=home)).tzname() == str(name).upper():
            return timezone(day.utcoffset() or timedelta())
    if name and name.lower() not in ZONE_HOURS:
        raise ValueError(f"{name} does not name one time zone, unless --time-zone says which")
    return timezone(timedelta(hours=ZONE_HOURS[name.lower()])) if name else None


def named_zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ValueError(f"{name} is not a time zone such as Europe/London") from None


@lru_cache(8192)
def _days(text: str) -> dict[str, date]:
    text = re.sub(r"\b(at|on|Uhr)\b", " ", text).strip(" ,.-@·[]")
    days = {}
    if _MONTH.search(text):
        days = dict.fromkeys(ORDERS, _day_in_words(text))
    elif figures := _FIGURES.fullmatch(text):
        for order in ORDERS:
            with suppress(ValueError):
                days[order] = _day_in_figures(dict(zip(order, figures.groups(), strict=True)))
        if len(figures[1]) == 4 and days:
            days = dict.fromkeys(ORDERS, days["ymd"])
    days = {order: day for order, day in days.items() if day.year in YEARS}
    if not days:
        raise ValueError(f"it holds no whole date from {YEARS[0]} to {YEARS[-1]}")
    return days


def _day_in_figures(parts: dict[str, str]) -> date:
    year = int(parts["y"])
    if len(parts["y"]) == 2:
        year += 2000 if year < 80 else 1900
    return date(year, int(parts["m"]), int(parts["d"]))


def _day_in_words(text: str) -> date:
    from dateutil import parser

    # dateutil fills what is missing from its default, so two defaults show that nothing is.
    defaults = (datetime(2000, 1, 1), datetime(2004, 3, 3))
    try:
        one, other = (parser.parse(text, default=each, ignoretz=True) for each in defaults)
    except parser.ParserError:
        raise ValueError("it is not a date in English or in figures") from None
    if one != other:
        raise ValueError("its day or year is missing")
    if one.time() != time():
        raise ValueError("its time of day is spelled in an unknown way")
    return one.date()
