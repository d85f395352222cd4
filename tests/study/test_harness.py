import time

import numpy as np
import pytest

from feedveil_study import stages
from feedveil_study.findings import Table
from feedveil_study.harness import System, measure
from feedveil_study.publishing import fill_page
from feedveil_study.stages import recording_costs, timed_stage
from support.study import planted


class Clock:
    def __init__(self):
        self.now = 0.0

    def spend(self, seconds):
        self.now += seconds


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(time, "process_time", lambda: clock.now)
    return clock


class Guess:
    def scores(self, texts):
        return np.eye(2)[[int("idiot" in text) for text in texts]]


def sharing_a_stage(name, clock, settings=()):
    def fit(data):
        timed_stage("shared", data.key, lambda: clock.spend(10))
        clock.spend(1)
        return Guess()

    return System(name, fit, settings)


def test_a_shared_stage_counts_for_each_system_and_once_in_the_total_even_when_resumed(clock):
    train, test = planted(40).split(0.5)
    for _ in range(2):
        with recording_costs() as costs:
            outcomes = [measure(sharing_a_stage(name, clock), train, test) for name in "ab"]
        assert [outcome.training_seconds for outcome in outcomes] == [11, 11]
        assert sum(costs.values()) == clock.now == 12


def test_new_settings_data_or_code_are_run_again(clock, monkeypatch):
    train, test = planted(40).split(0.5)
    measure(sharing_a_stage("a", clock), train, test)
    measure(sharing_a_stage("a", clock, "other"), train, test)
    assert clock.now == 12
    measure(sharing_a_stage("a", clock), test, train)
    assert clock.now == 23
    monkeypatch.setattr(stages, "_study_code", lambda: "edited")
    measure(sharing_a_stage("a", clock), test, train)
    assert clock.now == 34


def test_a_page_keeps_its_prose_and_its_other_figures(tmp_path):
    page = tmp_path / "page.md"
    before, after = "Prose.\n<!-- a -->\n", "<!-- /a -->\n<!-- a-b -->\nkept\n<!-- /a-b -->\n"
    page.write_text(f"{before}old\n{after}")
    for _ in range(2):
        fill_page(page, [Table("a", r"Of \1", ["x"], [["<b>|\n"]]), Table("c", "", [], [])])
    table = "Of \\\\1\n\n| x |\n| --- |\n| \\<b>\\| |\n\n"
    assert page.read_text() == before + table + after
