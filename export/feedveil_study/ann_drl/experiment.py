"""Every classifier with each way of selecting features and each training share."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import cache, partial
from itertools import product

import numpy as np
from matplotlib.figure import Figure

from feedveil_study.ann_drl.features import Features, Selected, describe
from feedveil_study.ann_drl.systems import CLASSIFIERS, FEATURES_KEPT
from feedveil_study.data import Labelled, public
from feedveil_study.estimators import two_class_scores
from feedveil_study.findings import Finding, Picture, Table, percent
from feedveil_study.harness import Outcome
from feedveil_study.own_file import OwnFile
from feedveil_study.selection import RANKINGS
from feedveil_study.stages import timed_stage

DATA_SET = "olid"
TRAIN_SHARES = (0.6, 0.75, 0.9)
# Mean accuracy, from its conclusion.
PUBLISHED = {"NB": 75.19, "LR": 75.10, "RF": 75.55, "SVM": 75.44, "ANN": 77.40, "ANN-DRL": 80.69}
# ANN-DRL's G-mean, from its tables 2 to 10.
PUBLISHED_G_MEANS = {
    "information gain": {0.6: 86.8, 0.75: 93.7, 0.9: 82.7},
    "chi-square": {0.6: 87.2, 0.75: 98.9, 0.9: 96.1},
    "Pearson": {0.6: 80.4, 0.75: 83.2, 0.9: 96.1},
}

# By ranking and share, then by classifier.
Runs = Mapping[tuple[str, float], Mapping[str, dict[str, float]]]


def figures(outcome: Outcome) -> dict[str, float]:
    specificity, sensitivity = outcome.confusion.diagonal() / outcome.confusion.sum(1)
    bullying = outcome.labels == 1
    return {
        "accuracy": outcome.accuracy,
        "F-measure": outcome.precision_recall_f1()[2],
        "G-mean": np.sqrt(sensitivity * specificity),
        # Its formula divides by the true class, so only rows of class 1 can count.
        "percentage error": np.abs(1 - outcome.verdicts[bullying]).mean(),
        "sensitivity": sensitivity,
        "specificity": specificity,
    }


def _one_setting(
    data: Labelled, described: Callable[[str], Features], ranking: str, share: float
) -> dict[str, Outcome]:
    train, test = data.split(share)
    train_rows, test_rows = ([*map(described, part.texts)] for part in (train, test))
    selected = Selected(train_rows, train.labels, ranking, FEATURES_KEPT)
    known, new = selected.matrix(train_rows), selected.matrix(test_rows)
    return {
        name: Outcome(test.labels, two_class_scores(deepcopy(model).fit(known, train.labels), new))
        for name, model in CLASSIFIERS.items()
    }


def _means(runs: Runs, data: Labelled, published: bool) -> Table:
    metrics = list(next(iter(runs.values()))["ANN"])
    rows = [
        [
            name,
            *[f"{PUBLISHED[name]:.1f}" if name in PUBLISHED else ""] * published,
            *(percent(np.mean([run[name][m] for run in runs.values()]).item()) for m in metrics),
        ]
        for name in CLASSIFIERS
    ]
    caption = (
        f"Per cent: the mean of the nine runs on {data.name} ({len(data):,} texts, "
        f"{data.labels.mean():.0%} bullying)."
    )
    return Table(
        "ann-drl-means", caption, ["", *["published accuracy"] * published, *metrics], rows
    )


def _g_means(runs: Runs, published: bool) -> Table:
    rows = [
        [
            f"{ranking}, {share:.0%}",
            *(percent(run[name]["G-mean"]) for name in CLASSIFIERS),
            *[f"{PUBLISHED_G_MEANS[ranking][share]:.1f}"] * published,
        ]
        for (ranking, share), run in runs.items()
    ]
    header = ["selection, training share", *CLASSIFIERS, *["published ANN-DRL"] * published]
    return Table("ann-drl-runs", "G-mean in each run, per cent.", header, rows)


def _plot(runs: Runs) -> Picture:
    figure = Figure((11, 3.6), layout="constrained")
    shares = [round(100 * share) for share in TRAIN_SHARES]
    for axes, ranking in zip(figure.subplots(1, 3, sharey=True), RANKINGS, strict=True):
        for name in CLASSIFIERS:
            values = [100 * runs[ranking, share][name]["G-mean"] for share in TRAIN_SHARES]
            axes.plot(shares, values, "o-", label=name, linewidth=2.6 if name == "ANN-DRL" else 1)
        axes.set(title=ranking, xticks=shares)
    figure.supxlabel("Training share (%)")
    figure.supylabel("G-mean (%)")
    figure.legend(*axes.get_legend_handles_labels(), loc="outside upper center", ncols=7)
    return Picture("ann-drl-shares", "G-mean by way of selecting and by training share", figure)


def run(own: OwnFile | None) -> list[Finding]:
    data, described = own.binary if own else public(DATA_SET), cache(describe)
    runs = {}
    for ranking, share in product(RANKINGS, TRAIN_SHARES):
        outcomes = timed_stage(
            f"{ranking}, {share:.0%} of {data.name}",
            (data.key, FEATURES_KEPT, CLASSIFIERS),
            partial(_one_setting, data, described, ranking, share),
        )
        runs[ranking, share] = {name: figures(outcome) for name, outcome in outcomes.items()}
    return [_means(runs, data, not own), _g_means(runs, not own), _plot(runs)]
