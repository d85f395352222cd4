"""Whether messages have grown more frequent, or more serious."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from feedveil.patterns.occurrence import Occurrence, in_time_order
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


def find_escalation(messages: Sequence[Occurrence], start: datetime, end: datetime) -> Escalation:
    """`start` and `end` bound the time in which a message could have been recorded.

    A change is claimed only if it holds whenever the undated messages were sent.
    """
    timed = in_time_order(messages)
    ages = [(end - time) / DAY for time, _ in timed] if len(timed) >= TREND_MESSAGES else []
    covered = math.ceil((end - start) / DAY)
    compared = [_compare(ages, days, covered) for days in TREND_DAYS if covered >= 1.5 * days]
    undated = len(messages) - len(timed)
    return Escalation(
        comparable=bool(ages and compared),
        rise=next((rise for rise in compared if _is_rise(rise, undated)), None),
        turn=None if any(m.urgent and not m.time for m in messages) else _turn(timed, undated),
    )


def _compare(ages: list[float], days: int, covered: int) -> Rise:
    earlier_days = min(3 * days, covered - days)
    recent = sum(age < days for age in ages)
    earlier = sum(days <= age <= days + earlier_days for age in ages)
    return Rise(recent, days, earlier, earlier_days)


def _is_rise(rise: Rise, undated: int) -> bool:
    """Twice the rate, and two standard deviations more than a steady stream would give."""
    recent, earlier = rise.recent_messages, rise.earlier_messages + undated
    total = recent + earlier
    share = rise.recent_days / (rise.recent_days + rise.earlier_days)
    return (
        recent >= TREND_MESSAGES
        and recent * rise.earlier_days >= 2 * earlier * rise.recent_days
        and recent - total * share >= 2 * math.sqrt(total * share * (1 - share))
    )


def _turn(timed: list[tuple[datetime, Occurrence]], undated: int) -> Turn | None:
    first = next((time for time, message in timed if message.urgent), None)
    if first is None:
        return None
    that_day = [message for time, message in timed if time.date() == first.date()]
    # Within one day, only minutes can say which came first.
    is_ordered = all(message.to_the_minute for message in that_day)
    earlier = sum(time < first and (is_ordered or time.date() < first.date()) for time, _ in timed)
    is_late = earlier >= max(CALM_MESSAGES, (len(timed) + undated) / 2)
    return Turn(first, earlier) if is_late else None
