import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from feedveil.patterns.findings import find_patterns
from feedveil.patterns.message_log import MessageLog
from feedveil.patterns.ranking import hits
from support.planted_log import message


def findings(messages):
    times = [each.time for each in messages]
    return find_patterns(MessageLog(len(messages), 0, messages, (min(times), max(times))))


def test_with_one_recipient_a_score_is_the_share_of_messages():
    senders, recipients = hits({("a", "z"): 6, ("b", "z"): 3, ("c", "z"): 1})
    assert senders == pytest.approx({"a": 0.6, "b": 0.3, "c": 0.1})
    assert recipients == pytest.approx({"z": 1})


@pytest.mark.parametrize("bridge", [{}, {("b", "z"): 1}], ids=["apart", "barely joined"])
def test_the_second_worst_outranks_a_bystander_of_the_worst(bridge):
    senders, _ = hits({("a", "z"): 20, ("once", "z"): 1, ("b", "y"): 15, **bridge})
    assert senders["a"] > senders["b"] > 5 * senders["once"]


def test_joining_in_on_a_target_counts_for_more_than_the_same_number_elsewhere():
    links = {("a", "z"): 10, ("a", "y"): 1, ("joins", "z"): 2, ("elsewhere", "y"): 2}
    senders, _ = hits(links)
    assert senders["joins"] > 1.3 * senders["elsewhere"]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.dictionaries(st.tuples(*[st.integers(0, 9)] * 2), st.integers(1, 999), min_size=1))
def test_scores_sum_to_one_and_nobody_sinks_below_half_their_share(links):
    for end, scores in enumerate(hits(links)):
        assert sum(scores.values()) == pytest.approx(1)
        for person, score in scores.items():
            own = sum(count for pair, count in links.items() if pair[end] == person)
            assert score >= 0.499 * own / sum(links.values())


def test_planted_senders_recipients_and_groups_stand_out_from_noise():
    chance = random.Random(0)
    log = [message(*(f"p{n}" for n in chance.sample(range(300), 2))) for _ in range(250)]
    gangs = {"target1": ["a", "b", "c"], "target2": ["d", "e"], "target3": ["f"]}
    for target, gang in gangs.items():
        log += [message(sender, target) for sender in gang for _ in range(chance.randint(8, 20))]
        log.append(message(f"p{chance.randrange(300)}", target))
    found = findings(log)
    assert {each.name for each in found.senders[:6]} == set("abcdef")
    assert {each.name for each in found.recipients[:3]} == set(gangs)
    assert [each.repeated for each in found.senders[:7]] == [True] * 6 + [False]
    group_of = {each.name: each.group for each in (*found.senders, *found.recipients)}
    assert len({group_of[target] for target in gangs}) == 3
    assert all(group_of[name] == group_of[target] for target in gangs for name in gangs[target])


def test_equal_scores_share_a_rank():
    found = findings([message("b", "y"), message("a", "z"), *[message("c", "x")] * 2])
    assert [(each.name, each.rank) for each in found.senders] == [("c", 1), ("a", 2), ("b", 2)]
    assert "ranking" in found.too_little_data


def test_unknown_senders_count_for_their_recipient_but_are_nobody():
    found = findings([*[message(None, "z")] * 9, message("a", "y")])
    assert [each.name for each in found.senders] == ["a"]
    assert [(each.name, each.score, each.senders) for each in found.recipients] == [
        ("z", 0.9, 0),
        ("y", 0.1, 1),
    ]
    assert (found.without_sender, found.pile_ons) == (9, [])


@pytest.mark.parametrize("days", [0, 30, 31, 217, 5000])
def test_activity_counts_every_message_once(days):
    log = [message(days=day) for day in (0, days // 2, days, days)]
    (sender,) = findings(log).senders
    assert sum(sender.activity) == 4 and len(sender.activity) <= 31
    assert sender.activity[-1] >= 2
