"""A long file is scored in a second process, which must never outlive or confuse the first."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from feedveil.commands import judging

FEEDVEIL = Path(sys.executable).with_name("feedveil")
VECTORS = json.loads((Path(__file__).parent.parent / "vectors" / "vectors.json").read_text())


@pytest.fixture
def running_scan(tmp_path):
    """It has scored a batch, and waits for its output to be read."""
    (tmp_path / "posts.txt").write_text("see you at practice\n" * 50_000)
    process = psutil.Popen(
        [FEEDVEIL, "scan", tmp_path / "posts.txt"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    process.stdout.read(200)
    yield process
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)


def test_many_batches_give_predicts_verdicts_in_order(feedveil, detector, monkeypatch):
    monkeypatch.setattr(judging, "BATCH_ROWS", 37)
    texts = [vector["text"] for vector in VECTORS]
    lines = "".join(json.dumps({"text": text}) + "\n" for text in texts)
    output = feedveil("scan", "-", "--format", "jsonl", stdin=lines).stdout
    rows = [json.loads(line) for line in output.split("\n") if line]
    assert [row["text"] for row in rows] == texts
    expected = [verdict.score for verdict in detector.predict(texts)]
    assert [row["score"] for row in rows] == pytest.approx(expected, abs=1e-6)


def test_ctrl_c_at_a_terminal_ends_both_quietly(running_scan):
    os.killpg(running_scan.pid, signal.SIGINT)
    assert running_scan.communicate(timeout=60)[1].strip() == b"Aborted!"


def test_a_killed_scan_leaves_no_process(running_scan):
    running_scan.kill()
    # The pipes close only when every process that holds them has ended.
    running_scan.communicate(timeout=60)
    assert running_scan.returncode == -signal.SIGKILL


def test_a_killed_scoring_process_is_named(running_scan):
    max(running_scan.children(), key=lambda child: child.memory_info().rss).kill()
    assert running_scan.communicate(timeout=60)[1].decode().splitlines() == [
        "Error: The scoring process was stopped, perhaps for want of memory."
    ]
