"""Every system beside the shipped model, on one split."""

import time
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from matplotlib.figure import Figure

from feedveil import Detector
from feedveil.bundle import SHIPPED_BUNDLE, load_bundle
from feedveil_export.evaluation import metrics
from feedveil_study.data import Labelled
from feedveil_study.estimators import from_margins
from feedveil_study.findings import Finding, Picture, Table, percent
from feedveil_study.harness import Outcome, measure
from feedveil_study.paper import Paper

SHIPPED_STYLE: dict[str, Any] = {"marker": "*", "s": 220, "color": "black"}


class Entry(NamedTuple):
    name: str
    paper: str
    outcome: Outcome

    @property
    def posts_a_second(self) -> float:
        return len(self.outcome.labels) / max(self.outcome.scoring_seconds, 1e-9)


def measure_shipped(test: Labelled) -> Entry:
    """Never cached: it takes a moment, and the bundle may have been rebuilt."""
    bundle, detector = load_bundle(SHIPPED_BUNDLE), Detector(SHIPPED_BUNDLE)
    # The others have loaded all that they need while training.
    detector.predict([f"warming up {number}" for number in range(100)])
    start = time.process_time()
    verdicts = detector.predict(list(test.texts))
    seconds = time.process_time() - start
    margins = np.array([v.score for v in verdicts]) - bundle.manifest.thresholds["balanced"]
    size = sum(map(len, bundle.files.values()))
    outcome = Outcome(test.labels, from_margins(margins), 0, seconds, size)
    return Entry(f"Feedveil {bundle.manifest.version}", "shipped", outcome)


def _row(entry: Entry) -> list[str]:
    outcome = entry.outcome
    bullying, covered = outcome.labels == 1, outcome.verdicts == 1
    auc = metrics.figure(metrics.resample(metrics.auc, bullying, outcome.margins))
    return [
        entry.name,
        entry.paper,
        "{:.3f} ({:.3f}–{:.3f})".format(*auc),
        percent(outcome.precision_recall_f1()[2]),
        percent(metrics.share(covered[bullying])),
        percent(metrics.share(covered[~bullying])),
        f"{outcome.size_bytes / 1e6:.2f}",
        f"{float(f'{entry.posts_a_second:.2g}'):,.0f}",
    ]


def _plot(entries: list[Entry]) -> Picture:
    figure = Figure((8, 4.5), layout="constrained")
    axes = figure.add_subplot(xscale="log", xlabel="Posts a second, on one core", ylabel="AUC")
    for paper in sorted({entry.paper for entry in entries}):
        points = [(e.posts_a_second, e.outcome.auc) for e in entries if e.paper == paper]
        style = SHIPPED_STYLE if paper == "shipped" else {}
        axes.scatter(*zip(*points, strict=True), label=paper, **style)
    figure.legend(title="Paper", loc="outside right upper")
    return Picture("common-speed", "Each system's AUC against its speed", figure)


def compare(papers: Mapping[str, Paper], train: Labelled, test: Labelled) -> list[Finding]:
    entries = [
        Entry(system.name, number, measure(system, train, test))
        for number, paper in papers.items()
        for system in paper.systems()
    ]
    entries = sorted([measure_shipped(test), *entries], key=lambda entry: -entry.outcome.auc)
    caption = (
        f"{test.name}: {len(train):,} texts to train on and {len(test):,} to test, "
        f"{test.labels.mean():.0%} of them bullying. Brackets hold 95% bootstrap intervals."
    )
    header = [
        "",
        "paper",
        "AUC",
        "F1 (%)",
        "caught (%)",
        "false alarms (%)",
        "MB",
        "posts a second",
    ]
    return [Table("common", caption, header, [*map(_row, entries)]), _plot(entries)]
