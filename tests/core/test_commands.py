import csv
import io
import json
import resource
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

FEEDVEIL = Path(sys.executable).with_name("feedveil")
INSULT, KIND = "you are a stupid ugly loser", "thanks for the lovely present"


def json_lines(result):
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.split("\n") if line]


@pytest.fixture
def many_posts(tmp_path):
    path = tmp_path / "posts.csv"
    path.write_text(
        "id,text\n" + "".join(f"{n},{KIND if n % 7 else INSULT}\n" for n in range(9000))
    )
    return path


def test_check_prints_the_verdicts_fields(feedveil):
    insult, kind = json_lines(feedveil("check", INSULT, KIND, "--format", "jsonl"))
    assert " ".join(insult) == "text flagged score category urgent scores sensitive unchecked"
    assert (insult["flagged"], insult["category"]) == (True, "insult")
    assert (kind["flagged"], kind["category"]) == (False, None)


def test_scan_keeps_order_and_columns(feedveil, many_posts):
    rows = json_lines(feedveil("scan", many_posts, "--format", "jsonl"))
    assert [(row["id"], row["flagged"]) for row in rows] == [
        (str(n), not n % 7) for n in range(9000)
    ]


def test_an_input_column_with_one_of_our_names_is_kept(feedveil):
    table = f"score,input_score,text\n-5,x,{INSULT}\n"
    (row,) = json_lines(feedveil("scan", "-", "--format", "jsonl", stdin=table))
    assert (row["input_input_score"], row["input_score"], row["flagged"]) == ("-5", "x", True)
    output = feedveil("scan", "-", "--format", "csv", stdin=table).stdout
    (row,) = csv.DictReader(io.StringIO(output))
    assert (row["input_input_score"], row["flagged"]) == ("-5", "true")


def test_a_named_column_is_used(feedveil):
    table = f"Question,answer\n{INSULT},{KIND}\n"
    result = feedveil("scan", "-", "--text-column", "question", "--format", "jsonl", stdin=table)
    assert json_lines(result)[0]["flagged"]


def test_a_key_that_csv_would_lose_is_an_error(feedveil):
    lines = '{"text": "a"}\n' * 500 + '{"text": "b", "late": 1}\n'
    result = feedveil("scan", "-", "--format", "csv", stdin=lines)
    assert (result.exit_code, "'late'" in result.stderr) == (1, True)


def test_a_text_past_the_limit_names_its_row(feedveil):
    result = feedveil("scan", "-", stdin=f"id,text\n1,fine\n2,{'x' * 100_001}\n")
    assert "row 3 of standard input has 100,001 characters" in result.stderr


@pytest.mark.parametrize("text", ["=1+1", "+cmd", "-cmd", "@SUM(1)", " =1", "\t=1", "a;=1"])
def test_formulas_stay_text(feedveil, text):
    output = feedveil("check", "--format", "csv", "--", text).stdout
    cell = next(csv.DictReader(io.StringIO(output)))["text"]
    assert "'" in cell
    assert cell.replace("'", "") == text


@pytest.mark.parametrize("output_format", ["table", "jsonl"])
def test_control_characters_do_not_reach_the_terminal(feedveil, output_format):
    output = feedveil(
        "check", "a\x1b[2J\x9b\r\nb\u202e\u200f\u061c\udc80", "--format", output_format
    ).stdout
    assert all(line.isprintable() for line in output.split("\n"))
    assert output.count("\n") == (2 if output_format == "table" else 1)


def test_a_closed_pipe_is_quiet(many_posts):
    result = subprocess.run(
        f"'{FEEDVEIL}' scan '{many_posts}' | head -1", shell=True, capture_output=True, text=True
    )
    assert (result.stdout.split()[0], result.stderr) == ("verdict", "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("arguments", [["check", "hi"], ["--version"]], ids=" ".join)
def test_a_full_disk_is_one_line(arguments, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    with Path("/dev/full").open("w") as full:
        result = subprocess.run([FEEDVEIL, *arguments], stdout=full, stderr=subprocess.PIPE)
    assert result.returncode == 1
    assert result.stderr.decode().splitlines() == ["Error: [Errno 28] No space left on device"]


def fill_the_disk_at(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def test_a_disk_that_fills_up_is_left_with_whole_rows(many_posts, tmp_path):
    with (tmp_path / "out.csv").open("w") as out:
        result = subprocess.run(
            [FEEDVEIL, "scan", many_posts, "--format", "csv"],
            stdout=out,
            stderr=subprocess.PIPE,
            preexec_fn=fill_the_disk_at(600_000),
        )
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    written = (tmp_path / "out.csv").read_bytes()
    assert written.endswith(b"\r\n")
    assert written.count(b"\n") == 1 + 4096


def test_an_output_file_is_replaced_whole_or_not_at_all(feedveil, tmp_path):
    posts, out = tmp_path / "posts.csv", tmp_path / "out.jsonl"
    posts.write_text(f"id,text\n1,{INSULT}\n")
    assert feedveil("scan", posts, "-o", out).output == ""
    posts.write_text("id,text\n1,fine\n2,one,too many\n")
    assert feedveil("scan", posts, "-o", out).exit_code == 1
    assert json.loads(out.read_text())["text"] == INSULT
    assert sorted(tmp_path.iterdir()) == [out, posts]


def test_an_interrupt_leaves_no_traceback(many_posts):
    command = [FEEDVEIL, "scan", many_posts]
    process = subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    process.stdout.read(1)
    process.send_signal(signal.SIGINT)
    assert process.communicate()[1].strip() == b"Aborted!"


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
def test_being_stopped_leaves_no_messages_behind(tmp_path, stop):
    with subprocess.Popen(
        [FEEDVEIL, "scan", "-", "-o", tmp_path / "out.csv"],
        stdin=subprocess.PIPE,
        bufsize=0,
        preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),
    ) as process:
        process.stdin.write(f"{INSULT}\n".encode())
        while not any(INSULT in path.read_text() for path in tmp_path.glob(".*/out.csv")):
            assert process.poll() is None
            time.sleep(0.02)
        process.send_signal(stop)
        assert process.wait() == 128 + stop
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("header", "line"), [("", "{}\n"), ("", '{{"text": "{}"}}\n\n'), ("id,text\n", "1,{}\r\n")]
)
def test_a_bot_gets_each_answer_while_its_pipe_is_open(header, line):
    command = [FEEDVEIL, "scan", "-", "--format", "jsonl"]
    with subprocess.Popen(command, 0, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(header.encode())
        for text in (INSULT, KIND, INSULT):
            process.stdin.write(line.format(text).encode())
            assert select.select([process.stdout], [], [], 60)[0]
            assert json.loads(process.stdout.readline())["flagged"] == (text == INSULT)
    assert process.returncode == 0


def test_fast_and_the_new_fields(feedveil):
    output = feedveil("check", INSULT, "--fast", "--format", "csv").stdout
    (row,) = csv.DictReader(io.StringIO(output))
    assert (row["flagged"], row["unchecked"], "sensitive" in row) == ("true", "", True)
