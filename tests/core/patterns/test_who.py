import csv
import io
import json
import os
import random
import re
import subprocess
import sys
from datetime import datetime, timedelta
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import openpyxl
import pytest

from feedveil.patterns import findings, message_log

INSULT = "you are a stupid ugly worthless loser"
KIND = "good luck with the concert tomorrow"
HEADER = ["sender", "recipient", "text", "time"]
START = datetime(2026, 3, 13, 15, 30)
ROWS = [
    *(["ash", "sam", INSULT, START + timedelta(days=day)] for day in range(5)),
    *([name, "sam", INSULT, START + timedelta(minutes=9)] for name in ("bo", "cy")),
    *(["dee", "lou", INSULT, START + timedelta(days=day)] for day in range(2)),
    *(["friend", "sam", KIND, START + timedelta(days=day)] for day in range(9)),
]


def save(path, rows=ROWS, header=HEADER):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return path


@pytest.fixture
def log(tmp_path):
    return tmp_path / "log.csv"


@pytest.fixture
def who(feedveil):
    def run(file, *options):
        result = feedveil("who", file, "--format", "json", "--time-zone", "UTC", *options)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    return run


def counts(people):
    return [(each["name"], each["messages"]) for each in people]


def test_only_flagged_messages_are_ranked(who, log):
    found = who(save(log))
    assert counts(found["senders"]) == [("ash", 5), ("dee", 2), ("bo", 1), ("cy", 1)]
    assert counts(found["recipients"]) == [("sam", 7), ("lou", 2)]
    assert found["senders"][0]["activity"] == [1] * 5 + [0] * 4
    assert [(each["start"], len(each["senders"])) for each in found["pile_ons"]] == [
        ("2026-03-13T15:30:00+00:00", 3)
    ]
    assert (len(found["groups"]), found["too_little_data"]) == (2, ["escalation", "themes"])


def test_the_same_log_saved_in_other_ways_gives_the_same_findings(who, log):
    clean = who(save(log))
    shuffled = random.Random(0).sample(ROWS, len(ROWS))
    respelled = [[f" {s} ", r, text, f"{at:%m/%d/%y %I:%M %p}"] for s, r, text, at in shuffled]
    assert who(save(log, respelled, ["From", "To", "Message", "Sent at"])) == clean
    split = [[*row, f"{at:%d.%m.%Y}", f"{at:%H:%M}"] for *row, at in ROWS]
    assert who(save(log, split, [*HEADER[:3], "Date", "Time"])) == clean
    assert who(save(log, split, [*HEADER[:3], "Date", "Time sent"])) == clean
    book = openpyxl.Workbook()
    for row in [["Class chat"], [], HEADER, *ROWS]:
        book.active.append(row)
    book.save(log.with_suffix(".xlsx"))
    assert who(log.with_suffix(".xlsx")) == clean


def test_who_is_one_person_and_who_is_nobody(who, log):
    senders = [("Ash", "X"), ("Ash", "X"), ("@ash", "x"), ("Ash", "Discord"), ("sam", "X")]
    senders += [("", "X"), ("[deleted]", "X")]
    rows = [[name, "sam", INSULT, START, site] for name, site in senders]
    found = who(save(log, rows, [*HEADER, "site"]))
    people = [(each["name"], each["site"], each["messages"]) for each in found["senders"]]
    assert people == [("Ash", "X", 3), ("Ash", "Discord", 1)]
    assert (found["without_sender"], found["to_self"]) == (2, 1)


def test_scans_own_csv_names_the_same_people(feedveil, who, log):
    save(log, [[name, "sam", INSULT, START] for name in ("@owl", "owl", "owl")])
    feedveil("scan", log, "-o", log.with_name("scanned.csv"))
    assert counts(who(log.with_name("scanned.csv"))["senders"]) == [("owl", 3)]


def test_whoever_filled_in_a_form_is_not_taken_for_the_sender(feedveil, who, log):
    header = ["Timestamp", "Username", "Who sent it?", "Message"]
    save(log, [[START, "sam", "ash", INSULT]], header)
    refusal = feedveil("who", log, "--all-to", "sam").stderr
    assert "'Username', 'Who sent it?'. Choose one with --sender-column" in refusal
    found = who(log, "--all-to", "sam", "--sender-column", "Who sent it?")
    assert counts(found["senders"]) == [("ash", 1)]


def test_a_missing_column_is_named_with_the_way_round_it(feedveil, who, log):
    save(log, [[sender, text] for sender, _, text, _ in ROWS], ["sender", "text"])
    assert "--all-to NAME" in feedveil("who", log).stderr
    assert "--no-times" in feedveil("who", log, "--all-to", "me").stderr
    found = who(log, "--all-to", "me", "--no-times")
    assert counts(found["recipients"]) == [("me", 9)]
    assert "pile_ons" in found["too_little_data"]


@pytest.mark.parametrize("rows", [[], ROWS[-1:], ROWS[:1]], ids=["empty", "kind", "one"])
@pytest.mark.parametrize("view", ["table", "svg"])
def test_too_little_data_is_said(feedveil, log, rows, view):
    assert "too little data" in feedveil("who", save(log, rows), "--format", view).stdout


def test_the_table(feedveil, log):
    table = feedveil("who", save(log)).stdout
    assert re.search(r"1 +ash +0\.556 +5 ", table)
    assert re.search(r"sam +13 Mar 2026 15:30 +9 +3 +ash, bo, cy", table)


def test_gexf_holds_the_weighted_graph(feedveil, log):
    gexf = feedveil("who", save(log), "--format", "gexf").stdout_bytes
    graph = nx.read_gexf(io.BytesIO(gexf), relabel=True)
    assert (graph["ash"]["sam"]["weight"], graph.has_edge("sam", "ash")) == (5, False)
    assert (graph.nodes["sam"]["received"], graph.nodes["dee"]["group"]) == (7, 2)


@pytest.mark.parametrize("view", ["table", "json", "svg", "gexf"])
def test_hostile_names_stay_text(feedveil, log, view):
    names = [
        '"><script>x</script>&',
        "[/b]:pig:",
        "\x1b[2J\x9b\u202e\u200f\x01\uffff\r\nx",
        "e\u0301" * 9999,
    ]
    rows = [[one, other, INSULT, START] for one in names for other in names]
    output = feedveil("who", save(log, rows), "--format", view).stdout
    assert not re.search("[\x1b\x9b\u202e\u200f\x01\uffff]|(e\u0301){200}", output)
    assert names[1] in output
    if view in ("svg", "gexf"):
        parts = list(ElementTree.fromstring(output).iter())
        assert names[0] in [part.get("label", part.text) for part in parts]
        assert not any("script" in part.tag for part in parts)


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(28, "No space left on device")])
def test_a_failure_leaves_the_old_output_whole(feedveil, log, monkeypatch, failure):
    picture = log.with_name("who.svg")
    assert feedveil("who", save(log), "-o", picture).exit_code == 0
    before = picture.read_bytes()

    def fail(*_):
        raise failure

    monkeypatch.setattr(findings, "find_patterns", fail)
    assert feedveil("who", log, "-o", picture).exit_code == 1
    assert before.startswith(b"<svg") and picture.read_bytes() == before
    assert set(log.parent.iterdir()) == {log, picture}


@pytest.mark.skipif(sys.platform == "win32", reason="It has no limit on a file's size.")
def test_a_disk_that_fills_midway_leaves_no_file_and_no_traceback(log):
    limited = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))"
    program = f"{limited}; from feedveil.cli import main; main()"
    command = [sys.executable, "-B", "-c", program, "who", save(log), "-o", log.with_name("a.svg")]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1), result.stderr
    assert list(log.parent.iterdir()) == [log]


def test_too_many_flagged_messages_are_refused(feedveil, log, monkeypatch):
    monkeypatch.setattr(message_log, "MAX_FLAGGED", 8)
    assert "has over 8 flagged messages" in feedveil("who", save(log)).stderr


def test_the_log_is_never_overwritten(feedveil, log):
    before = save(log).read_bytes()
    assert "is the input itself" in feedveil("who", log, "--format", "json", "-o", log).stderr
    assert log.read_bytes() == before


def test_other_commands_do_not_pay_for_its_imports():
    program = "import sys, feedveil.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {"networkx", "dateutil", "feedveil.patterns"}.isdisjoint(loaded)


def test_the_docs_example_runs(tmp_path):
    page = (Path(__file__).parents[3] / "docs" / "patterns.md").read_text("utf-8")
    commands = re.search(r"```sh\n(.*?)```", page, re.DOTALL)[1]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path}
    output = subprocess.check_output(["sh", "-ec", commands], env=environment, cwd=tmp_path)
    assert b"SENDERS" in output and (tmp_path / "who.svg").exists()
