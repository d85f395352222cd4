"""`scan`, `who` and `report` on chat exports, and `report` on tables."""

import csv
import io
import json

import pytest

from feedveil.commands import judging
from support.exports import SAMPLES, files_in, zipped
from support.workbooks import as_xlsx

GROUP = SAMPLES / "WhatsApp Chat with Year 9.txt"
INSULT = "you are a stupid ugly loser"
LONDON = ("--time-zone", "Europe/London")


def rows(result):
    assert result.exit_code == 0, result.output
    return list(csv.DictReader(io.StringIO(result.stdout.lstrip("\ufeff"))))


def chat(tmp_path, *lines):
    path = tmp_path / "WhatsApp Chat with Crane.txt"
    path.write_text("".join(f"14/03/2026, 10:02 - {line}\n" for line in lines), "utf-8")
    return path


def test_scan_scores_the_words_alone(feedveil, tmp_path):
    (row,) = rows(feedveil("scan", chat(tmp_path, "Crane: kys"), "--format", "csv", *LONDON))
    expected = ["Crane", "2026-03-14T10:02:00+00:00", "Crane", "kys", "true"]
    assert [row[key] for key in ("sender", "time", "conversation", "text", "urgent")] == expected


@pytest.mark.parametrize("name", sorted({path.name for path in SAMPLES.iterdir()} - {"refused"}))
def test_each_command_reads_each_export(feedveil, name):
    scanned = rows(feedveil("scan", SAMPLES / name, "--format", "csv"))
    insults = [row["flagged"] for row in scanned if row["text"] == INSULT]
    assert set(insults) == {"true"}
    ranked = json.loads(feedveil("who", SAMPLES / name, "--format", "json").stdout)
    assert ranked["senders"][0]["name"].lower().startswith("cra")
    me = ("--me", "wren", "--me", "wren_1")
    reported = rows(feedveil("report", SAMPLES / name, *me, "--format", "csv"))
    assert [row["text"] for row in reported].count(INSULT) == len(insults)


def test_an_export_or_a_workbook_can_come_down_a_pipe(feedveil):
    piped = {
        "Crañe": zipped(files_in(SAMPLES / "instagram")),
        "Crane": GROUP.read_bytes(),
        "Heron": as_xlsx([["sender", "text"], ["Heron", "hello"]]),
    }
    for sender, content in piped.items():
        assert rows(feedveil("scan", "-", "--format", "csv", stdin=content))[0]["sender"] == sender


@pytest.mark.parametrize("command", [["scan"], ["who"], ["report", "--me", "Wren"]], ids=str)
def test_what_is_no_chat_is_never_scored(feedveil, tmp_path, command):
    (tmp_path / "shot.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0")
    (tmp_path / "settings.json").write_text(json.dumps({"theme": {"dark": True}}, indent=1))
    causes = {
        tmp_path / "shot.png": "Add from my phone",
        tmp_path / "settings.json": "not a chat export",
        SAMPLES / "refused" / "unknown.html": "not a chat export",
        SAMPLES / "refused" / "discord-package.json": "only the messages that you sent",
    }
    for path, cause in causes.items():
        result = feedveil(*command, path)
        assert (result.exit_code, result.stdout, cause in result.stderr) == (1, "", True)


def test_a_table_that_quotes_a_chat_is_still_a_table(feedveil, tmp_path):
    quote = "look:\n" + "14/03/2026, 10:02 - Crane: hello\n" * 9
    (path := tmp_path / "posts.csv").write_text(f'id,text\n1,"{quote}"\n')
    assert [row["text"] for row in rows(feedveil("scan", path, "--format", "csv"))] == [quote]


def test_doubtful_dates_are_asked_about(feedveil, tmp_path):
    (path := tmp_path / "chat.txt").write_text("01/02/2026, 10:00 - Crane: hello\n")
    assert "--date-order dmy or --date-order mdy" in feedveil("scan", path).stderr
    result = feedveil("scan", path, "--date-order", "mdy", "--format", "csv")
    assert rows(result)[0]["time"].startswith("2026-01-02T10:00")
    assert "add --time-zone" in result.stderr


def test_an_attack_in_pieces_is_caught_across_batches(feedveil, detector, tmp_path, monkeypatch):
    pieces = ["nobody", "wants you", "here"]
    together = [v.flagged for v in detector.predict_conversation([("a", p) for p in pieces])]
    apart = [v.flagged for v in detector.predict(pieces)]
    assert together != apart
    monkeypatch.setattr(judging, "BATCH_ROWS", 2)
    path = chat(tmp_path, "Wren: hello", *(f"Crane: {piece}" for piece in pieces))

    def flags(*arguments, **more):
        found = rows(feedveil("scan", *arguments, "--format", "csv", **more))
        return [row["flagged"] == "true" for row in found]

    assert flags(path)[1:] == together
    for spelling, expected in (("2026-03-14 10:0{}", together), ("2026-03-1{} 10:00", apart)):
        table = "".join(f"a,{spelling.format(n)},{piece}\n" for n, piece in enumerate(pieces))
        assert flags("-", stdin=f"sender,time,text\n{table}") == expected


def test_who_names_the_other_person_or_the_group(feedveil):
    for path, recipient in ((SAMPLES / "discord.json", "Wren"), (GROUP, "Year 9")):
        found = json.loads(feedveil("who", path, "--format", "json").stdout)
        assert found["recipients"][0]["name"] == recipient


def test_the_report_leaves_out_her_own_words_and_prints_no_markup(feedveil, tmp_path):
    path = chat(tmp_path, f"Crane: <script>{INSULT}", "Wren: shut up you worthless idiot")
    assert feedveil("report", path, "--me", "wren", "-o", tmp_path / "a.html").exit_code == 0
    page = (tmp_path / "a.html").read_text("utf-8")
    assert INSULT in page and "<script" not in page and "worthless" not in page
    found = rows(feedveil("report", path, "--me", "Wren", "--context", 1, "--format", "csv"))
    assert [row["number"] for row in found] == ["1", ""]


def test_a_name_or_chat_that_is_not_there_is_refused(feedveil):
    assert "--wrote-nothing: 'Crane'" in feedveil("report", GROUP, "--me", "Wrne").stderr
    assert feedveil("report", GROUP, "--me", "Lark", "--wrote-nothing").exit_code == 0
    assert "are: 'Year 9'" in feedveil("report", GROUP, "--me", "Wren", "--chat", "9").stderr


def test_a_tables_report_holds_what_was_sent_to_her(feedveil):
    table = f"From,To,Date,Message\nCrane,Wren,14/03/2026,{INSULT}\nCrane,Lark,,{INSULT}\n"
    command = ("report", "-", "--me", "Wren", "--format", "csv", *LONDON)
    (row,) = rows(feedveil(*command, stdin=table))
    assert (row["sender"], row["posted_at"][:10], row["posted_precision"]) == (
        "Crane",
        "2026-03-14",
        "day",
    )
    assert len(rows(feedveil(*command, "--everything", stdin=table))) == 2


@pytest.mark.parametrize("table", ["", "text\n", "hello\nkys\n", "to,text\nLark,kys\n"])
def test_a_table_with_nothing_for_her_gives_no_empty_report(feedveil, table):
    assert feedveil("report", "-", "--me", "Wren", stdin=table).exit_code == 1


def test_a_public_channels_quarrels_are_evidence_only_if_it_is_chosen(feedveil, tmp_path):
    text = (SAMPLES / "telegram-account.json").read_text().replace("hello all", INSULT)
    (path := tmp_path / "result.json").write_text(text)
    for options, chats in (((), ["Year 9"]), (("--chat", "town"), ["Town"])):
        found = rows(feedveil("report", path, "--me", "Wren", "--format", "csv", *options))
        assert [row["conversation"] for row in found] == chats


def test_messages_in_other_languages_are_counted(feedveil):
    spanish = "nos vemos mañana en el colegio después de la clase de matemáticas"
    result = feedveil("scan", "-", stdin=f"{spanish}\nsee you there\n")
    assert "unchecked" in result.stdout and "not in English: 1 of" in result.stderr
