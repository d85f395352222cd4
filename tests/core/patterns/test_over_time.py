import random
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from feedveil.patterns.escalation import Rise, find_escalation
from feedveil.patterns.occurrence import Person, in_zone
from feedveil.patterns.pile_ons import find_pile_ons
from support.planted_log import START, message


def crowd(senders, minutes, **more):
    return [
        message(sender, minutes=at, **more) for sender, at in zip(senders, minutes, strict=True)
    ]


@pytest.mark.parametrize(
    ("messages", "sizes"),
    [
        (crowd("abc", [0, 30, 60]), [3]),
        (crowd("abc", [0, 30, 61]), []),
        (crowd("aabab", range(5)), []),
        (crowd("abcde", [0, 25, 50, 75, 100]), [5]),
        (crowd("abcxabc", [0, 1, 2, 200, 500, 501, 502]), [3, 3]),
        (crowd([None, None, "a", "b"], range(4)), []),
        (crowd([Person("a", "X"), Person("@A", "Reddit"), "b"], range(3)), []),
        (crowd("abc", [0, 0, 0], to_the_minute=False), []),
    ],
)
def test_a_pile_on_is_three_known_senders_within_an_hour(messages, sizes):
    assert [found.messages for found in find_pile_ons(reversed(messages))] == sizes


def test_an_hour_is_an_hour_when_the_clocks_go_back():
    london = ZoneInfo("Europe/London")
    times = [datetime(2026, 10, 25, *clock, tzinfo=UTC) for clock in ((0, 5), (1, 0), (1, 50))]
    pairs = zip("abc", times, strict=True)
    assert find_pile_ons(message(s)._replace(time=in_zone(t, london)) for s, t in pairs) == []


def escalation(days, covered, urgent=()):
    messages = [message(days=day, urgent=day in urgent) for day in days]
    return find_escalation(messages, START, START + timedelta(covered))


def test_a_sudden_and_a_slow_rise_are_both_found():
    assert escalation([0, 10, 22, 23, 24, 25, 26, 27], 28).rise == Rise(6, 7, 2, 21)
    weekly = [7 * (week + n / (week + 1)) for week in range(12) for n in range(week + 1)]
    assert escalation(weekly, 84).rise.recent_days == 28


def test_a_steady_stream_seldom_looks_like_a_rise():
    chance = random.Random(0)
    streams = ([chance.uniform(0, 100) for _ in range(50)] for _ in range(200))
    assert sum(bool(escalation(days, 100).rise) for days in streams) <= 12


def test_a_fall_and_too_little_data_are_not_a_rise():
    falling, brief, few = (
        escalation(range(20), 40),
        escalation(range(9), 9),
        escalation([0, 40], 40),
    )
    assert [each.comparable for each in (falling, brief, few)] == [True, False, False]
    assert not any(each.rise for each in (falling, brief, few))


def test_a_late_first_urgent_message_is_a_turn():
    assert escalation(range(5), 5, urgent=[3, 4]).turn.earlier_messages == 3
    assert escalation(range(5), 5, urgent=[0, 4]).turn is None
