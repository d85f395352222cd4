"""`Detector.predict` beside its peers: one core, one run, and nothing cached.

Systems take turns in short rounds, so that a change in the machine's speed touches them alike.
"""

import json
import os
import random
import subprocess
import sys
from collections import defaultdict
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median

os.environ.update(RAYON_NUM_THREADS="1", OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
if hasattr(os, "sched_setaffinity"):
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

from support.peers import Peers
from support.timing import KINDS, against, show, unseen_posts
from support.tokenizers_one import environment_with_tokenizers_one

ROUNDS = 3
SIZES = (1000, 10_000)
SINGLE_POSTS = 1000
INT8, PROFANITY = "int8 toxic-bert", "alt-profanity-check"
# The must and the aim, by whether it is the first stage alone, whether posts come singly, and peer.
TARGETS = {
    (True, False, INT8): (700, 1000),
    (True, False, PROFANITY): (0.5, 1),
    (False, False, INT8): (120, 250),
    (False, True, INT8): (90, 200),
}


def feedveil_timer():
    """On tokenizers 1.x, which a plain install gets."""
    command = [sys.executable, Path(__file__).parent.parent / "support" / "timed_detector.py"]
    environment = environment_with_tokenizers_one()
    worker = subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment
    )

    def seconds(texts, singly, fast):
        job = {"texts": texts, "singly": singly, "fast": fast}
        print(json.dumps(job), file=worker.stdin, flush=True)
        return float(worker.stdout.readline())

    return seconds


def speeds(timers, posts, size, singly, chance):
    """Each system's posts a second, in each round."""
    found = defaultdict(list)
    for _ in range(ROUNDS):
        texts = chance.sample(posts, size)
        for name, seconds in timers.items():
            found[name].append(size / seconds(texts, singly))
    return found


def comparison(found, fast, singly):
    cells = ["fast=True" if fast else "default", f"{median(found[fast]):,.0f}"]
    for peer in (INT8, PROFANITY):
        ratio = median(a / b for a, b in zip(found[fast], found[peer], strict=True))
        cells.append(f"{ratio:,.0f}x" if ratio >= 10 else f"{ratio:.2f}x")
        cells += against(ratio, *TARGETS.get((fast, singly, peer), ()))
    return [*cells, f"{median(found[INT8]):,.0f}"]


def main():
    peers, ours = Peers(), feedveil_timer()
    timers = {
        INT8: peers.int8_bert,
        True: partial(ours, fast=True),
        PROFANITY: peers.profanity_check,
        False: partial(ours, fast=False),
    }
    posts, chance = {kind: unseen_posts(kind) for kind in KINDS}, random.Random(0)
    ways = ((False, SIZES, "in bulk"), (True, [SINGLE_POSTS], "one post a call, at the median"))
    for singly, sizes, way in ways:
        rows = []
        for kind, size in product(KINDS, sizes):
            found = speeds(timers, posts[kind], size, singly, chance)
            rows += (
                [kind, f"{size:,}", *comparison(found, fast, singly)] for fast in (True, False)
            )
        header = ["vs int8 bert", "must", "aim", "vs profanity", "must", "aim", "bert's posts/s"]
        show(
            f"Detector.predict on one core, {way}", ["texts", "posts", "", "posts/s", *header], rows
        )


if __name__ == "__main__":
    main()
