"""`Detector.predict` beside its peers: one core, one run, and nothing cached.

Systems take turns in short rounds, so that a change in the machine's speed touches them alike.
"""

import json
import os
import random
import subprocess
import sys
from collections import defaultdict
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
ONE, ZERO = "tokenizers 1.x", "tokenizers 0.23"
INT8, PYTORCH, PROFANITY = "int8 toxic-bert", "PyTorch toxic-bert", "alt-profanity-check"
# The must and the aim, by peer and by whether posts come one at a time.
TARGETS = {
    (INT8, False): (200, 500),
    (INT8, True): (60, 100),
    (PROFANITY, False): (None, 1),
    (PROFANITY, True): (20, 30),
}


def feedveil_timer(environment):
    command = [sys.executable, Path(__file__).parent.parent / "support" / "timed_detector.py"]
    worker = subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment
    )

    def seconds(texts, singly):
        print(json.dumps({"texts": texts, "singly": singly}), file=worker.stdin, flush=True)
        return float(worker.stdout.readline())

    return seconds


def speeds(timers, posts, size, singly, chance):
    """Each system's posts a second, in each round."""
    found = defaultdict(list)
    for _ in range(ROUNDS):
        texts = chance.sample(posts, size)
        for name, seconds in timers.items():
            # PyTorch is slow, and no target rests on it.
            if name != PYTORCH or not found[name]:
                found[name].append(size / seconds(texts, singly))
    return found


def comparison(found, ours, singly):
    cells = [f"{median(found[ours]):,.0f}"]
    for peer in (INT8, PROFANITY, PYTORCH):
        ratio = median(a / b for a, b in zip(found[ours], found[peer], strict=False))
        cells.append(f"{ratio:,.0f}x" if ratio >= 10 else f"{ratio:.2f}x")
        if (peer, singly) in TARGETS:
            cells += against(ratio, *TARGETS[peer, singly])
    return cells


def main():
    peers = Peers()
    timers = {
        INT8: peers.int8_bert,
        ONE: feedveil_timer(environment_with_tokenizers_one()),
        PROFANITY: peers.profanity_check,
        ZERO: feedveil_timer(os.environ),
        PYTORCH: peers.pytorch_bert,
    }
    posts, chance = {kind: unseen_posts(kind) for kind in KINDS}, random.Random(0)
    theirs = []
    for singly, way in ((False, "in bulk"), (True, "one at a time")):
        ours = []
        for kind, size in product(KINDS, SIZES):
            found = speeds(timers, posts[kind], size, singly, chance)
            job = [kind, f"{size:,}"]
            ours += ([*job, name, *comparison(found, name, singly)] for name in (ONE, ZERO))
            medians = (f"{median(found[peer]):,.1f}" for peer in (INT8, PYTORCH, PROFANITY))
            theirs.append([way, *job, *medians])
        header = ["vs int8 bert", "must", "aim", "vs profanity", "must", "aim", "vs PyTorch bert"]
        title = f"Detector.predict on one core, {way}"
        show(title, ["texts", "posts", "with", "posts/s", *header], ours)
    header = ["called", "texts", "posts", INT8, PYTORCH, PROFANITY]
    show("The peers' posts a second", header, theirs)


if __name__ == "__main__":
    main()
