import csv
import io
import json
import random
import re
import subprocess
from datetime import timedelta, timezone
from zoneinfo import ZoneInfo

import pytest
from browsers import EXTENSION_SOURCE
from hypothesis import given, settings
from hypothesis import strategies as st

from feedveil.contract import CATEGORIES, WORDING
from feedveil.evidence import Preface, report_csv, report_html
from support.app import TOOLS
from support.exhibits import NOW, PICTURE, exhibit, in_python, words
from support.report_cases import CASES

PREFACE = {"about": "Sam", "preparedBy": " Mum ", "introduction": "It began\nin March."}
HOSTILE = "\"><script>alert(1)</script>{{about}}{name}$&'🐷"


def made(exhibits, zone="UTC"):
    exhibits = [in_python(each) for each in exhibits]
    page = report_html(exhibits, in_python(PREFACE), ZoneInfo(zone), NOW)
    return [page, report_csv(exhibits, ZoneInfo(zone))]


def rows(exhibits):
    return list(csv.DictReader(io.StringIO(made(exhibits)[1].lstrip("\ufeff"), newline="")))


@pytest.mark.parametrize("name", CASES)
def test_what_the_report_says(name):
    case = CASES[name]
    said = words(made(case.exhibits, case.zone)[0])
    assert [phrase for phrase in case.says if phrase not in said] == [], said
    assert [phrase for phrase in case.never if phrase in said] == []


def untidy_exhibits(chance):
    pick, days = chance.choice, chance.choice([0.05, 3, 40, 300])
    texts = [
        "fat pig",
        "You’re a PIG\r\n=1",
        "fat ｐｉｇ 三三三 ⅣⅣⅣ",
        HOSTILE,
        "🐷" * 150,
        "\ud83d",
    ]
    names = [None, "Kai", "kai", "\u202eKai", "Kai (account 1)", "Bo", "Cy", "é" * 70, HOSTILE]

    def one():
        at = NOW - timedelta(seconds=int(chance.random() ** 3 * days * 86400))
        at = at.astimezone(timezone(timedelta(hours=pick([0, -8, 5.5]))))
        return exhibit(
            pick(texts),
            pick([None, "insult", "insult", *CATEGORIES]),
            False if chance.random() < 0.7 else None,
            name=pick(names),
            handle=pick([None, None, "kai", "@Bo", "+4477"]),
            account=pick([None, None, "1", "2"]),
            stated=chance.random() < 0.1,
            at=at.isoformat() if chance.random() < 0.95 else None,
            precision=pick(["minute"] * 12 + list(WORDING["times"])),
            time_stated=chance.random() < 0.1,
            site=pick(["X", "X", "Discord", ""]),
            chat=pick([None, "9B", HOSTILE]),
            address=pick([None, "https://x.test/a?b&c", "javascript:alert(1)"]),
            id=pick([None, "1", "2", "https://x.test/1"]),
            aimed=chance.random() < 0.9,
            origin=pick(["page", "import", "picture", "typed"]),
            kind=pick([None] * 40 + list(CATEGORIES)),
            confirmed=chance.random() < 0.3,
            note=pick(["", "-scared"]),
            context=chance.random() < 0.15,
            accountBy=pick([None] * 15 + ["Mum"]),
            picture=pick([None] * 5 + [PICTURE]),
        )

    return [one() for _ in range(pick([1, 4, 15, 60]))]


def test_typescript_gives_the_same_bytes(tmp_path):
    chance = random.Random(0)
    zones = ["UTC", "Europe/London", "America/St_Johns", "Australia/Lord_Howe"]
    cases = [(case.exhibits, case.zone) for case in CASES.values()]
    cases += [(untidy_exhibits(chance), chance.choice(zones)) for _ in range(80)]
    now = NOW.timestamp() * 1000
    asked = [{"exhibits": e, "zone": zone, "preface": PREFACE, "now": now} for e, zone in cases]
    files = tmp_path / "asked.json", tmp_path / "answered.json"
    files[0].write_text(json.dumps(asked))
    replay = [TOOLS / ".bin" / "vite-node", "extension/tests/evidence-replay.ts", *files]
    subprocess.run(replay, cwd=EXTENSION_SOURCE.parent, check=True)
    for case, theirs in zip(cases, json.loads(files[1].read_bytes()), strict=True):
        for our_file, their_file in zip(made(*case), theirs, strict=True):
            assert our_file.split("\n") == their_file.split("\n")


@pytest.mark.parametrize("seed", range(10))
def test_each_message_counts_once(seed):
    exhibits = untidy_exhibits(random.Random(seed))
    counted = sum(not each["context"] and not each["accountBy"] for each in exhibits)
    numbers = [str(number + 1) for number in range(counted)]
    assert re.findall(r'id="message-(\d+)"', made(exhibits)[0]) == numbers
    assert [row["number"] for row in rows(exhibits) if row["counted"] == "yes"] == numbers


def test_what_a_bully_writes_stays_text():
    facts = dict.fromkeys(("name", "handle", "site", "chat", "note", "timeInWords"), HOSTILE)
    hostile = exhibit(HOSTILE, "threat", **facts, link="javascript:1", address="data:text/html,")
    page = report_html([in_python(hostile)] * 3, Preface(HOSTILE, HOSTILE, HOSTILE))
    assert not re.search("<script|javascript:|data:text", page)
    assert HOSTILE in words(page)


@pytest.mark.parametrize("address", ["https://x.test/a.png", "data:image/svg+xml;base64,AAAA"])
def test_a_picture_that_could_load_or_run_something_is_refused(address):
    with pytest.raises(ValueError, match="PNG, JPEG or WebP"):
        made([exhibit(picture=address)])


def test_the_spreadsheet_holds_each_fact():
    facts = {"at": "2026-03-01T10:00:00+01:00", "chat": "9B", "id": "https://x.test/1"}
    [row] = rows([exhibit('say "hi",\n🐷', kind="threat", handle="+4477", account="1", **facts)])
    assert list(row.values()) == [
        *("2027-01-02T12:00:00.000Z", "2026-03-01T09:00:00+00:00", "WhatsApp", "'+4477", "Kai"),
        *('say "hi",\n🐷', "https://x.test/1", "threat", "yes", "yes", "no", "7", "", "1", "yes"),
        *("Kai", "1", "9B", "", "minute", "page", "", "category"),
    ]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text('=+-@;\t\r\n" a'))
def test_no_cell_is_a_formula_whatever_the_separator_is_taken_to_be(text):
    sheet = report_csv([in_python(exhibit(text))])
    assert not re.search('(,"|[;\t\r\n])[" ]*[=+\\-@]', sheet)
