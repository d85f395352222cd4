from datetime import timedelta

import pytest
from sqlalchemy import update

from feedveil_server.family import retention
from feedveil_server.storage.columns import now
from feedveil_server.storage.models import Alert, Item
from support.device import alert, report, threat
from support.parent import words


@pytest.fixture
def run_on(site, monkeypatch):
    """Runs the retention with the clock at each of these days from now. Returns what is left."""

    def run(*days):
        for day in days:
            monkeypatch.setattr(retention, "now", lambda day=day: now() + timedelta(day))
            retention.delete_expired(site.database)
        return [row["message"].text for row in site.stored("items")]

    return run


def age(site, days):
    for table in (Item, Alert):
        site.execute(update(table).values(received_at=now() - timedelta(days)))


def test_what_no_one_has_seen_or_someone_wrote_on_is_kept(site, parent, child, device, run_on):
    posts = [report("plain"), threat("seen"), report("noted"), threat("unseen")]
    device.sync(reports=[*posts, report("sent", shared="by_child")], alerts=[alert()])
    parent.review(parent.items(child, words="seen")[-1], "dismissed")
    parent.post(parent.items(child, words="noted")[0], text="rang the school")
    age(site, 366)
    assert run_on(0) == ["noted", "unseen", "sent"]
    assert len(site.stored("alerts")) == 1


def test_a_jump_of_the_clock_deletes_nothing_and_time_then_goes_on(site, device, run_on):
    device.share(report("old"))
    age(site, 360)
    assert run_on(0, 400, 401, 402) == ["old"]
    assert run_on(3, -400, 4) == ["old"]
    assert run_on(*range(4, 420, 6)) == []


def test_a_clock_that_was_put_right_delays_nothing(site, device, run_on):
    device.share(report("old"))
    age(site, 360)
    assert run_on(0, 400, 4) == ["old"]
    assert run_on(10) == []


def test_shortening_asks_first(site, parent, device, run_on):
    device.share(report(), report(), threat())
    age(site, 40)
    form = {"retention_days": 30, "timezone": "Europe/London"}
    assert "2 items that you can see will be deleted" in words(parent.post("/settings", **form))
    assert len(run_on(0)) == 3
    parent.post("/settings", **form, sure="yes")
    assert len(run_on(0)) == 1
