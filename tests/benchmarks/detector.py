"""`Detector.predict` beside its peers: one core, one run, and no text seen twice.

Systems take turns in short rounds, so that a change in the machine's speed touches them alike.
"""

import json
import os
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

os.environ.update(RAYON_NUM_THREADS="1", OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
if hasattr(os, "sched_setaffinity"):
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
TESTS = Path(__file__).parent.parent
sys.path.insert(0, str(TESTS))

import profanity_check  # noqa: E402

from feedveil_export.toxic_bert import ToxicBert  # noqa: E402
from support.timing import KINDS, show, unseen_posts  # noqa: E402
from support.tokenizers_one import environment_with_tokenizers_one  # noqa: E402

ROUNDS = 3
# Texts a round, in bulk and singly. toxic-bert gets the first of the same texts.
OURS, BERT = (1200, 150), (120, 20)


def feedveil_timer(environment):
    command = [sys.executable, TESTS / "support" / "timed_detector.py"]
    worker = subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment
    )

    def seconds(texts, singly):
        print(json.dumps({"texts": texts, "singly": singly}), file=worker.stdin, flush=True)
        return float(worker.stdout.readline())

    return seconds


def peer_timer(predict):
    predict(["warming up"])

    def seconds(texts, singly):
        start = time.process_time()
        for batch in [[text] for text in texts] if singly else [texts]:
            predict(batch)
        return time.process_time() - start

    return seconds


def main():
    systems = {
        "Feedveil, tokenizers 1.x": (feedveil_timer(environment_with_tokenizers_one()), OURS),
        "Feedveil, tokenizers 0.23": (feedveil_timer(os.environ), OURS),
        "toxic-bert, ONNX int8": (peer_timer(ToxicBert().read), BERT),
        "alt-profanity-check": (peer_timer(profanity_check.predict_prob), OURS),
    }
    rows = []
    for kind in KINDS:
        posts = iter(unseen_posts(kind))
        for singly in (False, True):
            speeds = defaultdict(list)
            for _ in range(ROUNDS):
                texts = [next(posts) for _ in range(OURS[singly])]
                for name, (seconds, sizes) in systems.items():
                    speeds[name].append(sizes[singly] / seconds(texts[: sizes[singly]], singly))
            speed = {name: median(found) for name, found in speeds.items()}
            peers = (speed["toxic-bert, ONNX int8"], speed["alt-profanity-check"])
            for name, posts_a_second in speed.items():
                ratios = [f"{posts_a_second / peer:.3g}x" for peer in peers]
                way = "one at a time" if singly else "in bulk"
                rows.append([kind, way, name, f"{posts_a_second:,.0f}", *ratios])
    header = [
        "texts",
        "called",
        "system",
        "posts/s",
        "vs int8 toxic-bert",
        "vs alt-profanity-check",
    ]
    show("Detector.predict on one core", header, rows)


if __name__ == "__main__":
    main()
