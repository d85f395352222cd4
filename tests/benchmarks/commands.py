"""`feedveil check` from a cold start, and `feedveil scan` on a usual file and on ten times it."""

import csv
import os
import tempfile
from itertools import cycle, islice, product
from pathlib import Path
from statistics import median
from string import ascii_lowercase

from support.timed_command import timed_command
from support.timing import KINDS, against, show, unseen_posts
from support.tokenizers_one import environment_with_tokenizers_one

ENVIRONMENTS = {"1.x": environment_with_tokenizers_one(), "0.23": os.environ}
CHECK_RUNS = 3
# Seconds, as the must and the aim.
CHECK_TARGETS = (0.4, 0.2)
# The usual size. Each also runs at ten times it.
SCAN_ROWS = {"short chat": 100_000, "tweets": 100_000, "long comments": 20_000}
MIN_CORES, MAX_MEGABYTES = 1.5, 300
CHARACTERS_TO_A_NEW_WORD = 80


def time_check(posts):
    rows = []
    for kind, count, version in product(KINDS, (1, 10), ENVIRONMENTS):
        arguments = ["check", "--", *posts[kind][:count]]
        seconds = median(
            timed_command(*arguments, environment=ENVIRONMENTS[version]).seconds
            for _ in range(CHECK_RUNS)
        )
        targets = against(seconds, *CHECK_TARGETS, at_most=True)
        rows.append([kind, str(count), version, f"{seconds:.2f}", *targets])
    header = ["texts", "posts", "tokenizers", "seconds", "must", "aim"]
    show("feedveil check, from a cold start", header, rows)


def endless(posts):
    """The posts over and over, with made-up words, so that the file never runs out of new ones."""
    words = map("".join, product(ascii_lowercase, repeat=6))
    characters = 0
    for post in cycle(posts):
        count, characters = divmod(characters + len(post), CHARACTERS_TO_A_NEW_WORD)
        yield " ".join([post, *islice(words, count)])


def time_scan(posts, path):
    rows = []
    for kind, times in product(KINDS, (1, 10)):
        count = times * SCAN_ROWS[kind]
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(["id", "text"])
            writer.writerows(enumerate(islice(endless(posts[kind]), count)))
        for version in ENVIRONMENTS if times == 1 else ["1.x"]:
            cost = timed_command("scan", path, "--format", "csv", environment=ENVIRONMENTS[version])
            speed = [f"{cost.seconds:.1f}", f"{count / cost.seconds:,.0f}"]
            cores = [f"{cost.cores:.1f}", against(cost.cores, MIN_CORES)[0]]
            most = against(cost.megabytes, MAX_MEGABYTES, at_most=True)[0]
            rows.append(
                [kind, f"{count:,}", version, *speed, *cores, f"{cost.megabytes:.0f}", most]
            )
    header = [
        "texts",
        "rows",
        "tokenizers",
        "seconds",
        "rows/s",
        "cores",
        "must",
        "peak MB",
        "must",
    ]
    show("feedveil scan, CSV to CSV", header, rows)


def main():
    posts = {kind: unseen_posts(kind) for kind in KINDS}
    time_check(posts)
    with tempfile.TemporaryDirectory() as folder:
        time_scan(posts, Path(folder) / "posts.csv")


if __name__ == "__main__":
    main()
