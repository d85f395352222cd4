import html
import re

import pytest
from sqlalchemy import update

from feedveil_server.storage import models
from feedveil_server.storage.columns import from_milliseconds
from support.device import Device, ago, alert, report, threat, whole
from support.parent import Parent, words


def messages(page):
    return [html.unescape(text) for text in re.findall(r"<blockquote[^>]*>([^<]*)", page.text)]


def every_page(parent, path, **filters):
    page = parent.get(path, **filters)
    yield page
    while older := re.search(r'href="([^"]+)">Look further back', page.text):
        page = parent.get(html.unescape(older[1]))
        yield page


@pytest.mark.parametrize("tab", ["", "/log", "/senders"])
def test_an_empty_page_never_reads_as_safe(parent, child, device, tab):
    page = parent.read(child + tab)
    for fact in ("Last contact just now", "Every flagged post", "phone apps, pictures, grooming"):
        assert fact in page


def test_a_silent_device_is_pointed_out(site, parent, child, device):
    site.execute(update(models.Device).values(last_contact_at=from_milliseconds(0)))
    assert "unable to reach this server" in parent.read(child)


def test_urgent_items_come_first_until_reviewed(parent, child, device):
    device.share(threat("older threat", seen_at=ago(days=3)), report("newer insult"))
    assert messages(parent.get(child)) == ["older threat", "newer insult"]
    parent.review(parent.items(child)[1], "confirmed")
    assert messages(parent.get(child)) == ["newer insult", "older threat"]


def test_the_child_with_something_urgent_comes_first(site, parent, child):
    Device(site.http(), parent.pairing_link(parent.add_child("Robin"))).sync(alerts=[alert()])
    assert re.search("Robin 1 urgent.*Sam", parent.read("/"))


def test_clearing_alerts_spares_one_that_came_meanwhile(parent, child, device):
    device.sync(alerts=[alert(), alert()])
    page = parent.get(child)
    assert "2 alerts" in words(page)
    device.sync(alerts=[alert()])
    assert "1 alert " in words(parent.post(re.search(r'action="([^"]+/handled)"', page.text)[1]))


def test_a_flag_is_automatic_until_confirmed_and_has_no_score(parent, child, device):
    device.share(report(sender=None, score=0.9371))
    [item] = parent.items(child)
    page = parent.read(item)
    assert "Flagged automatically. No one has checked yet." in page
    assert "Unknown sender on Instagram" in page
    assert "937" not in page
    assert "automatically" not in words(parent.review(item, "confirmed"))


def test_days_and_times_are_the_familys_own(site):
    parent = site.new_family("mum", timezone="Pacific/Auckland")
    child = parent.add_child()
    Device(site.http(), parent.pairing_link(child)).share(report(seen_at="2020-01-31T20:15:00Z"))
    assert re.search("Sat 1 Feb 2020 .* 09:15", parent.read(f"{child}/log"))
    assert len(parent.items(child, first_day="2020-02-01", last_day="2020-02-01")) == 1
    assert parent.items(child, last_day="2020-01-31") == []
    parent.post("/settings", timezone="America/Lima", retention_days=365)
    assert re.search("Fri 31 Jan 2020 .* 15:15", parent.read(f"{child}/log"))
    assert [str(row["day"]) for row in site.stored("items")] == ["2020-01-31"]


def test_filters_and_search(parent, child, device):
    device.share(
        report("ÜBER loser, 100%", category="insult", seen_at=ago(hours=1)),
        threat("watch your back", sender="@lee", seen_at=ago(hours=2)),
        report("go away", sender=None, site="Discord", seen_at=ago(hours=3)),
        report("a look", shared="by_child", category=None, note="in maths", seen_at=ago(hours=4)),
    )
    insult, danger, unknown, sent = parent.items(child)
    parent.review(unknown, "dismissed")
    for filters, expected in [
        ({"words": "LOSER über"}, [insult]),
        ({"words": "%"}, [insult]),
        ({"words": "_"}, []),
        ({"words": "@LEE"}, [danger]),
        ({"words": "maths"}, [sent]),
        ({"category": "other"}, [sent]),
        ({"urgent": "y"}, [danger]),
        ({"urgent": "y", "status": "new"}, [danger]),
        ({"status": "dismissed"}, [unknown]),
        ({"sender": "handle:kai", "site": "Instagram"}, [insult, sent]),
        ({"sender": "", "site": "Discord", "status": "new"}, []),
        ({"sender": "", "site": "Discord"}, [unknown]),
    ]:
        assert parent.items(child, **filters) == expected, filters


def test_paging_misses_and_repeats_nothing(parent, child, device):
    texts = [f"{'rare' if n in (0, 59, 60) else 'common'} {n}" for n in range(100)]
    same_moment = ago(hours=1)
    device.share(*[report(text, seen_at=same_moment) for text in texts])
    for search in ("", "common", "rare"):
        pages = every_page(parent, f"{child}/log", words=search)
        found = [text for page in pages for text in messages(page)]
        assert found == [text for text in reversed(texts) if search in text]


@pytest.mark.parametrize(
    "path",
    [
        "/log?first_day=0001-01-01",
        "/log?last_day=9999-12-31",
        "/log?first_day=soon",
        "/log?category=x",
        "/log?words=%00",
        "/items/99999999999999999999",
        "/items/999999999999999",
    ],
)
def test_a_bad_address_is_refused_clearly(parent, child, path):
    assert parent.get(child + path).status_code in (400, 404)


def test_extreme_positions_are_harmless(parent, child):
    for path in (
        "/log/before/{0}/{0}",
        "/senders/after/{0}",
        "?days={0}",
        "/report?from=ticked&item={0}{0}",
    ):
        assert parent.get(child + path.format("9" * 15)).status_code == 200


def test_senders_and_the_chart_leave_out_quarrels_and_dismissed_items(parent, child, device):
    device.share(
        *[report(sender="@lee") for _ in range(3)],
        report(sender="@stranger", shared="by_child", aimed=False),
        threat(),
    )
    parent.review(parent.items(child, words="@lee")[0], "dismissed")
    senders = parent.read(f"{child}/senders")
    assert re.search("@lee on Instagram .* 2 posts @kai on Instagram .* 1 post", senders)
    assert "@stranger" not in senders
    assert "Threats: 1 Shutting people out: 2" in parent.read(child)


def test_an_incident_and_a_note_can_be_added(site, parent, child):
    incident = {"text": "pushed on the bus", "site": "The bus", "category": "threat"}
    assert "in the future" in words(
        parent.post(f"{child}/items/new", **incident, when="2199-01-01T08:00")
    )
    parent.post(f"{child}/items/new", **incident, when="2020-07-01T08:10")
    [item] = parent.items(child, status="confirmed", urgent="y")
    assert site.stored("items")[0]["happened_at"].isoformat() == "2020-07-01T07:10:00+00:00"
    page = parent.post(item, text="Rang the school")
    assert re.search("Added by Mum.*Rang the school Mum, Today", words(page))
    parent.post(re.search(r'action="([^"]+/notes/\d+/delete)"', page.text)[1])
    assert site.stored("notes") == []


def test_what_the_child_sent_comes_first_after_the_urgent(parent, child, device):
    old = {"seen_at": ago(days=60), "posted_at": ago(days=90)}
    device.share(report("old", shared="by_child", note="please look at this", **old), threat("now"))
    assert "Latest" not in parent.read(child)
    device.share(*(report("routine") for _ in range(9)))
    assert messages(parent.get(child)) == ["now", "old", "please look at this", *["routine"] * 5]


def test_search_finds_notes_and_a_name_with_its_sign(parent, child, device):
    device.share(whole(author={"handle": "kai_9"}), report(sender="lee"))
    item = parent.items(child, words="@Kai_9")[0]
    page = parent.post(item, text="Rang Frau Müller")
    assert parent.items(child, words="MÜLLER") == parent.items(child, words="year 9") == [item]
    parent.post(re.search(r'action="([^"]+/notes/\d+/delete)"', page.text)[1])
    assert parent.items(child, words="müller") == []


def test_an_incident_is_added_once_and_can_be_edited(parent, child, device):
    form = {"text": "pushed", "site": "Bus", "category": "other", "when": "2020-07-01T08:10"}
    for showing in ("first", "first", "second"):
        parent.post(f"{child}/items/new", **form, incident=showing)
    one, _ = parent.items(child)
    parent.post(f"{one}/edit", **{**form, "text": "kicked", "sender": "Lee", "category": "threat"})
    assert parent.items(child, words="kicked lee", urgent="y") == [one]
    device.share(report())
    assert parent.post(f"{parent.items(child)[0]}/edit", **form).status_code == 403


def test_a_child_can_be_renamed(parent, child, device):
    parent.post(f"{child}/name", name="Samira")
    assert device.sync()["child"] == "Samira"


def test_signing_in_leaves_another_tabs_form_working(site, parent, child):
    first = Parent(site.http())
    second = Parent(first.http)
    for tab in (first, second):
        tab.get("/sign-in")
    assert [tab.sign_in().url.path for tab in (first, second)] == [child, child]
