"""`feedveil check` from a cold start, and `feedveil scan` on a usual file and on ten times it."""

import csv
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import psutil

sys.path.insert(0, str(Path(__file__).parent.parent))

from support.timing import show, unseen_posts
from support.tokenizers_one import environment_with_tokenizers_one

FEEDVEIL = Path(sys.executable).with_name("feedveil")


def run(*arguments):
    """Seconds, cores kept busy, and the most megabytes held."""
    environment = environment_with_tokenizers_one()
    start = time.perf_counter()
    process = psutil.Popen([FEEDVEIL, *arguments], stdout=subprocess.DEVNULL, env=environment)
    busy = peak = 0
    while process.status() != psutil.STATUS_ZOMBIE:
        busy, peak = sum(process.cpu_times()[:2]), max(peak, process.memory_info().rss)
        time.sleep(0.005)
    seconds = time.perf_counter() - start
    assert process.wait() == 0
    return seconds, busy / seconds, peak / 1e6


def main():
    rows = [
        ["check", *map(median, zip(*(run("check", "hello there") for _ in range(7)), strict=True))]
    ]
    posts = unseen_posts("tweets")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "posts.csv"
        for count in (100_000, 1_000_000):
            with path.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows(
                    [("id", "text"), *enumerate(islice(cycle(posts), count))]
                )
            rows.append([f"scan, {count:,} tweets", *run("scan", path, "--format", "csv")])
    cells = [
        [name, f"{seconds:.2f}", f"{cores:.1f}", f"{peak:.0f}"]
        for name, seconds, cores, peak in rows
    ]
    show("Commands, with tokenizers 1.x", ["command", "seconds", "cores", "peak MB"], cells)


if __name__ == "__main__":
    main()
