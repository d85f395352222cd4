"""Messages counted over time, in at most a screen's width of equal periods."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Self

from feedveil.patterns.occurrence import Occurrence

MOST_PERIODS = 31


@dataclass(frozen=True)
class Periods:
    """The last one ends on the last day, so that only the oldest can be partly empty."""

    first_day: date
    days_each: int
    count: int

    @classmethod
    def between(cls, first: date, last: date) -> Self:
        days = (last - first).days + 1
        each = 1 if days <= MOST_PERIODS else 7 * -(-days // (7 * MOST_PERIODS))
        count = -(-days // each)
        return cls(last - timedelta(count * each - 1), each, count)

    def start_of(self, index: int) -> date:
        return self.first_day + timedelta(index * self.days_each)

    def counts(self, messages: Iterable[Occurrence]) -> list[int]:
        counts = [0] * self.count
        for message in messages:
            if message.time:
                index = (message.time.date() - self.first_day).days // self.days_each
                if 0 <= index < self.count:
                    counts[index] += 1
        return counts

    @property
    def name(self) -> str:
        return {1: "day", 7: "week"}.get(self.days_each, f"{self.days_each // 7} weeks")
