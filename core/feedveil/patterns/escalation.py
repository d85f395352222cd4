"""Whether messages have grown more frequent, or more serious."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from feedveil.patterns.message import Message, in_time_order
from feedveil.patterns.rules import CALM_MESSAGES, TREND_DAYS, TREND_MESSAGES

DAY = timedelta(days=1)


@dataclass(frozen=True)
class Rise:
    recent_messages: int
    recent_days: int
    earlier_messages: int
    earlier_days: int


@dataclass(frozen=True)
class Turn:
    """The first urgent message, where it came late."""

    time: datetime
    earlier_messages: int


@dataclass(frozen=True)
class Escalation:
    # False where the messages or the days are too few to look for a rise.
    comparable: bool
    rise: Rise | None
    turn: Turn | None


def find_escalation(messages: Iterable[Message], start: datetime, end: datetime) -> Escalation:
    """`start` and `end` bound the time in which a message could have been recorded."""
    timed = in_time_order(messages)
    ages = [(end - time) / DAY for time, _ in timed] if len(timed) >= TREND_MESSAGES else []
    covered = math.ceil((end - start) / DAY)
    compared = [_compare(ages, days, covered) for days in TREND_DAYS if covered >= 1.5 * days]
    return Escalation(
        comparable=bool(ages and compared),
        rise=next(filter(_is_rise, compared), None),
        turn=_turn(timed),
    )


def _compare(ages: list[float], days: int, covered: int) -> Rise:
    earlier_days = min(3 * days, covered - days)
    recent = sum(age < days for age in ages)
    earlier = sum(days <= age <= days + earlier_days for age in ages)
    return Rise(recent, days, earlier, earlier_days)


def _is_rise(rise: Rise) -> bool:
    """Twice the rate, and two standard deviations more than a steady stream would give."""
    recent, total = rise.recent_messages, rise.recent_messages + rise.earlier_messages
    share = rise.recent_days / (rise.recent_days + rise.earlier_days)
    return (
        recent >= TREND_MESSAGES
        and recent * rise.earlier_days >= 2 * rise.earlier_messages * rise.recent_days
        and recent - total * share >= 2 * math.sqrt(total * share * (1 - share))
    )


def _turn(timed: list[tuple[datetime, Message]]) -> Turn | None:
    first = next((time for time, message in timed if message.urgent), None)
    if first is None:
        return None
    earlier = sum(time < first for time, _ in timed)
    return Turn(first, earlier) if earlier >= max(CALM_MESSAGES, len(timed) / 2) else None
