"""The geometry of a stacked bar chart by day. parts/chart.html draws it."""

from dataclasses import dataclass
from datetime import date, timedelta

from feedveil_server.family.trends import Series


@dataclass(frozen=True)
class Block:
    series: str
    day: date
    count: int
    column: int
    top: int


@dataclass(frozen=True)
class Chart:
    days: list[date]
    blocks: list[Block]
    totals: dict[str, int]
    tallest: int


def stack(all_series: dict[str, Series], first_day: date, last_day: date) -> Chart:
    days = [first_day + timedelta(n) for n in range((last_day - first_day).days + 1)]
    blocks = []
    totals = dict.fromkeys(all_series, 0)
    for column, day in enumerate(days):
        top = 0
        for name, series in all_series.items():
            if count := series.get(day):
                top += count
                totals[name] += count
                blocks.append(Block(name, day, count, column, top))
    return Chart(
        days,
        blocks,
        {name: total for name, total in totals.items() if total},
        tallest=max((block.top for block in blocks), default=0),
    )
