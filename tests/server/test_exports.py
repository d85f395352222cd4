import csv
import io
import re
import zipfile

from feedveil_export.data.own_data import read_own_data
from feedveil_server.dashboard.pages import evidence
from support.device import Device, report, threat
from support.parent import words


def rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def export(parent, child, form, query="", **more):
    return parent.post(f"{child}/report?{query}", **{"as": form}, **more)


def test_the_report_shows_repetition_and_then_each_post(parent, child, device):
    link = "https://example.org/p/1"
    device.share(
        report("first 🐷", seen_at="2020-07-01T10:00:00Z", link=link),
        threat("second", seen_at="2020-07-09T10:00:00Z", posted_at="2020-07-03T23:30:00Z"),
        report("third", seen_at="2020-07-05T10:00:00Z", sender=None),
    )
    for item in parent.items(child):
        parent.review(item, "confirmed")
    download = export(parent, child, "file", prepared_by="A Parent")
    assert download.headers["Content-Disposition"].startswith("attachment")
    page = words(download)
    assert "by A Parent. Times are in Europe/London" in page
    assert "@kai Instagram 2 1 1+ 4 Jul 2020" in page
    assert re.search(
        "Record of online messages: Sam.*first 🐷.*second.*Unknown sender.* third", page
    )
    assert "4 Jul 2020, 00:30 GMT+01:00" in page
    assert f'href="{link}"' in download.text


def test_which_items_go_in(parent, child, device):
    device.share(report("one"), report("two"), report("three"))
    one, two, three = reversed(parent.items(child))
    parent.review(one, "confirmed")
    parent.review(two, "dismissed")

    def texts(query):
        return [row["text"] for row in rows(export(parent, child, "csv", query).content)]

    assert texts("") == ["one"]
    assert texts(f"from=ticked&item={three.rpartition('/')[2]}") == ["three"]
    assert texts("from=filter") == ["one", "three"]
    assert texts("from=filter&words=three") == ["three"]
    assert texts("from=filter&status=dismissed") == ["two"]


def test_notes_stay_private_unless_asked_for(parent, child, device):
    device.share(report(shared="by_child", note="i was scared"))
    parent.post(parent.items(child)[0], text="rang the school")
    for form in ("page", "csv"):
        assert not re.search("scared|rang", export(parent, child, form, "from=filter").text)
        with_notes = export(parent, child, form, "from=filter", with_notes="y")
        assert "i was scared\nMum: rang the school" in with_notes.text


def test_an_adults_incident_is_not_credited_to_the_model(parent, child):
    parent.post(
        f"{child}/items/new", text="x", site="Bus", category="threat", when="2020-01-01T08:00"
    )
    page = words(export(parent, child, "page"))
    assert "own words, not a copy of a message. Where: Bus." in page
    assert "flagged automatically" not in page


def test_a_report_is_never_silently_empty_or_cut_short(parent, child, device, monkeypatch):
    monkeypatch.setattr(evidence, "MOST_ITEMS", 2)
    device.share(report(), report(), report())
    assert "nothing to put in the report" in words(export(parent, child, "page"))
    assert "up to 2 items" in words(export(parent, child, "page", "from=filter"))


def test_a_bullys_text_stays_text(parent, child, device):
    markup = '"><script>alert(1)</script>{{time_zone}}'
    device.share(report(markup, sender=markup, site=markup), report("=1+1", sender="@SUM(A1)"))
    page = export(parent, child, "page", "from=filter")
    assert "<script" not in page.text
    assert markup in words(page)
    formula = rows(export(parent, child, "csv", "from=filter").content)[1]
    assert (formula["text"], formula["handle"]) == ("'=1+1", "'@SUM(A1)")


def test_labels_need_a_review_and_the_childs_consent(site, parent, child, device):
    def labels():
        return [
            tuple(row.values()) for row in rows(parent.post("/settings/export/training").content)
        ]

    refusing = Device(site.http(), parent.pairing_link(child))
    refusing.share(report("refused"))
    device.share(
        threat("real"), report("banter"), report("missed", shared="by_child", category=None)
    )
    parent.post(
        f"{child}/items/new", text="incident", site="Bus", category="other", when="2020-01-01T08:00"
    )
    for item in parent.items(child):
        parent.review(item, "dismissed" if "banter" in parent.read(item) else "confirmed")
    device.share(report("not reviewed"))
    assert labels() == []
    device.training = True
    device.sync()
    assert labels() == [("real", "threat"), ("banter", "no"), ("missed", "yes")]
    assert parent.post("/settings/export/training").text.startswith('\ufeff"text","label"')
    device.sync(unpair=True)
    assert labels() == []


def test_the_rebuild_reads_the_labels(parent, child, device, tmp_path):
    device.training = True
    device.share(threat('two lines,\n"quoted" 🔪'), report("banter"))
    for item, status in zip(parent.items(child), ["dismissed", "confirmed"], strict=True):
        parent.review(item, status)
    file = tmp_path / "labels.csv"
    file.write_bytes(parent.post("/settings/export/training").content)
    real, banter = read_own_data(file)
    assert (real.text, real.label, real.categories["threat"]) == ('two lines,\n"quoted" 🔪', 1, 1)
    assert (banter.text, banter.label) == ("banter", 0)


def test_everything_is_this_familys_data_and_no_secret(site, parent, child, device):
    device.share(report("ours"))
    neighbour = site.new_family("neighbour")
    their_child = neighbour.add_child("Theirs")
    Device(site.http(), neighbour.pairing_link(their_child)).share(report("theirs"))
    neighbour.post(neighbour.items(their_child)[0], text="their note")
    archive = zipfile.ZipFile(io.BytesIO(parent.post("/settings/export/everything").content))
    tables = {name: rows(archive.read(name)) for name in archive.namelist()}
    assert [row["text"] for row in tables["items.csv"]] == ["ours"]
    assert [row["name"] for row in tables["children.csv"]] == ["Sam"]
    assert not re.search("(?i)their|neighbour|argon2|token|'key'", str(tables))
