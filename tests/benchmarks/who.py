"""Bully-LDA's iteration, and `feedveil who` on a usual log and on ten times it."""

import csv
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import cycle, islice
from pathlib import Path

import psutil

from feedveil.patterns.topics import Document, TopicModel
from feedveil.patterns.words import words_of
from support.timing import KINDS, show, unseen_posts

FEEDVEIL = Path(sys.executable).with_name("feedveil")
USUAL_ROWS = 10_000


def made_up_log(texts, count):
    """Real texts among made-up people, of whom a few send and receive the most."""
    chance, people = random.Random(0), count // 10
    for number, text in enumerate(islice(cycle(texts), count)):
        sender, recipient = (f"p{int(people ** chance.random())}" for _ in range(2))
        yield sender, recipient, text, datetime(2026, 1, 1) + timedelta(200 * number / count)


def iteration(texts):
    log = made_up_log(texts, 100_000)
    documents = [Document(words_of(text), sender, to) for sender, to, text, _ in log]
    model = TopicModel(documents, 50).fit(1)
    start = time.process_time()
    model.fit(2)
    return sum(len(each.words) for each in documents), (time.process_time() - start) / 2


def run(*arguments):
    """Processor seconds and the most megabytes held."""
    before, peak = sum(os.times()[2:4]), 0
    process = psutil.Popen([FEEDVEIL, *arguments], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(p.memory_info().rss for p in (process, *process.children())))
        time.sleep(0.1)
    assert process.returncode == 0
    return sum(os.times()[2:4]) - before, peak / 1e6


def commands(texts, count, path):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            [
                ("sender", "recipient", "text", "time"),
                *((*row, f"{at:%d/%m/%Y %H:%M}") for *row, at in made_up_log(texts, count)),
            ]
        )
    (seconds, peak), (scan, _) = run("who", path), run("scan", path, "--format", "csv")
    return f"{count:,}", f"{seconds:.1f}", f"{seconds / scan:.1f}", f"{peak:.0f}"


def main():
    sampler_rows, command_rows = [], []
    with tempfile.TemporaryDirectory() as folder:
        for kind in KINDS:
            texts = unseen_posts(kind)
            words, seconds = iteration(texts)
            sampler_rows.append([kind, f"{words:,}", f"{seconds:.2f}"])
            for count in (USUAL_ROWS, 10 * USUAL_ROWS):
                command_rows.append([kind, *commands(texts, count, Path(folder) / "log.csv")])
    title = "Bully-LDA: 100,000 messages, 50 topics"
    show(title, ["texts", "words", "s an iteration (at most 1)"], sampler_rows)
    show("feedveil who", ["texts", "rows", "core seconds", "times scan's", "peak MB"], command_rows)


if __name__ == "__main__":
    main()
