"""How well the extension learns from a simulated user's corrections.

Each user disagrees with Feedveil about one kind of post, and corrects it up to 20 times on posts
of the validation split. Errors are then counted on the test split, which neither the model nor the
learning layer was fitted or tuned on. One sort of user has other tastes: they want a harmless kind
covered, or find a kind of attack fine. The other sort covers the attacks that the model misses.

To tune the layer, pass --tune: it corrects and counts on different parts of the validation split.
"""

import csv
import json
import random
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from feedveil import Detector
from feedveil.bundle import SHIPPED_BUNDLE

ROOT = Path(__file__).resolve().parents[2]
WRITTEN = ROOT / "export" / "feedveil_export" / "written"
ATTACKS = ["insult", "appearance", "exclusion", "identity", "sexual"]
URGENT = ["threat", "self_harm", "blackmail"]
CORRECTIONS = 20
FEWEST_CORRECTIONS = 5
USERS_PER_KIND = 5


class Posts:
    def __init__(self, split):
        with (WRITTEN / f"{split}.tsv").open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
        self.texts = np.array([row["text"] for row in rows])
        self.kinds = np.array([row["kind"] for row in rows])
        self.covered = np.array(
            [verdict.flagged for verdict in Detector().predict(self.texts.tolist())]
        )

    def errors(self, kind, choice):
        return (self.kinds == kind) & (self.covered != (choice == "cover"))


@dataclass
class User:
    kind: str
    choice: str
    texts: list


def simulate(kind, choice, posts, kept_back):
    wrong = posts.texts[posts.errors(kind, choice)].tolist()
    count = min(CORRECTIONS, len(wrong) - kept_back)
    if count < FEWEST_CORRECTIONS:
        return []
    return [
        User(kind, choice, random.Random(seed).sample(wrong, count))
        for seed in range(USERS_PER_KIND)
    ]


def covered_after(users, posts):
    """For each user, which posts the extension's own code covers once it has learnt from them."""
    job = {
        "bundle": str(SHIPPED_BUNDLE),
        "trials": [vars(user) for user in users],
        "posts": posts.texts.tolist(),
    }
    command = [ROOT / "extension/node_modules/.bin/vite-node", "benchmarks/learning.ts"]
    with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
        json.dump(job, file)
        file.flush()
        answer = subprocess.check_output([*command, file.name], cwd=ROOT / "extension")
    return np.array(json.loads(answer))


def measure(user, after, posts):
    errors = posts.errors(user.kind, user.choice) & ~np.isin(posts.texts, user.texts)
    moved = after != posts.covered
    weakened = moved & posts.covered & np.isin(posts.kinds, URGENT)
    put_right = moved[errors].mean() if errors.any() else np.nan
    return (
        len(user.texts),
        100 * put_right,
        100 * moved[posts.kinds != user.kind].mean(),
        weakened.sum(),
    )


def report(title, users, posts):
    print(f"\n{title:32} corrections  errors gone  others moved  urgent uncovered")
    afters = covered_after(users, posts)
    figures = np.array(
        [measure(user, after, posts) for user, after in zip(users, afters, strict=True)]
    )
    names = np.array([f"{user.choice}: {user.kind}" for user in users])
    for name in [*dict.fromkeys(names), "mean"]:
        count, gone, moved, weakened = np.nanmean(
            figures[(names == name) | (name == "mean")], axis=0
        )
        print(f"{name:32} {count:11.0f} {gone:11.0f}% {moved:10.2f} pt {weakened:17.1f}")


def main():
    tuning = "--tune" in sys.argv
    seen = Posts("validation")
    new = seen if tuning else Posts("test")
    harmless = sorted(set(seen.kinds) - {*ATTACKS, *URGENT})
    tastes = [(kind, "cover") for kind in harmless] + [(kind, "fine") for kind in ATTACKS]
    misses = [(kind, "cover") for kind in ATTACKS + URGENT]
    for title, wishes in [("Other tastes", tastes), ("The model's misses", misses)]:
        users = [user for wish in wishes for user in simulate(*wish, seen, kept_back=4 * tuning)]
        if users:
            report(title, users, new)


if __name__ == "__main__":
    main()
