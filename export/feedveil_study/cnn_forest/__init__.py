"""Paper 003: a CNN whose dense layers give way to a random forest."""

from collections.abc import Mapping, Sequence

import numpy as np

from feedveil_export.data.example import Example
from feedveil_export.data.public.catalog import CATALOG
from feedveil_study.cnn_forest.models import compared, over_mean_vectors
from feedveil_study.cnn_forest.smote_first import smote_before_split
from feedveil_study.data import Labelled, from_examples, public
from feedveil_study.findings import Finding, Table, percent
from feedveil_study.harness import Outcome, System, measure
from feedveil_study.neural.pipeline import Pipeline
from feedveil_study.own_file import OwnFile
from feedveil_study.paper import Paper

TRAINING_SHARE = 0.7
# Accuracies from the paper's text, in the order of the systems. It gives none there for NB.
PUBLISHED_INSTAGRAM = ("96", "89", "85", "83", "80", "")
PUBLISHED_TWITTER = ("98", "93", "89", "94", "92", "")
PUBLISHED_VECTORS = ("71.1", "69.7", "58", "79.1", "82", "55.7")


def run(own: OwnFile | None) -> list[Finding]:
    comments = own.binary if own else public("impermium")
    findings = [_scores("comments", compared(), comments, None if own else PUBLISHED_INSTAGRAM)]
    if not own:
        findings.append(_scores("tweets", compared(), _abusive_tweets(), PUBLISHED_TWITTER))
    return [
        *findings,
        _inflation(compared(), comments),
        _scores("vectors", over_mean_vectors(), comments, None if own else PUBLISHED_VECTORS),
    ]


def systems() -> list[System]:
    return [pipeline.system for pipeline in (*compared(), *over_mean_vectors())]


def _abusive_tweets() -> Labelled:
    """As in the paper, any abuse counts. Feedveil's own reading leaves mere swearing out."""
    rows = CATALOG["davidson"].rows("labeled_data.csv")
    return from_examples("davidson", (Example(r["tweet"], float(r["class"] != "2")) for r in rows))


def _measured(pipelines: Sequence[Pipeline], data: Labelled) -> Mapping[str, Outcome]:
    train, test = data.split(TRAINING_SHARE)
    return {pipeline.name: measure(pipeline.system, train, test) for pipeline in pipelines}


def _scores(
    name: str, pipelines: Sequence[Pipeline], data: Labelled, published: Sequence[str] | None
) -> Table:
    header = ["System", "Accuracy", "Precision", "Recall", "F1", "Training (s)", "Scoring (s)"]
    rows = [
        [
            system,
            *map(percent, (outcome.accuracy, *outcome.precision_recall_f1())),
            f"{outcome.training_seconds:.1f}",
            f"{outcome.scoring_seconds:.2f}",
        ]
        for system, outcome in _measured(pipelines, data).items()
    ]
    if published:
        header.insert(1, "Published accuracy")
        for row, figure in zip(rows, published, strict=True):
            row.insert(1, figure)
    caption = (
        f"{data.name}: {len(data):,} texts, {data.labels.mean():.0%} abusive, split 70/30, with "
        "SMOTE in the training part (%). Times are a core's; training includes the word vectors'."
    )
    return Table(f"cnn-forest-{name}", caption, header, rows)


def _inflation(pipelines: Sequence[Pipeline], data: Labelled) -> Table:
    rows = []
    for pipeline, inside in zip(pipelines, _measured(pipelines, data).values(), strict=True):
        before = smote_before_split(pipeline, data, TRAINING_SHARE)
        honest, inflated = _balanced_accuracy(inside), _balanced_accuracy(before)
        f1 = [percent(outcome.precision_recall_f1()[2]) for outcome in (inside, before)]
        gain = f"{100 * (inflated - honest):+.1f}"
        rows.append([pipeline.name, percent(honest), percent(inflated), gain, *f1])
    return Table(
        "cnn-forest-smote",
        f"{data.name}: SMOTE inside the training part, and before the split (%). Accuracy is the "
        "mean over the two classes here, so that the test part's balance alone cannot move it.",
        ["System", "Accuracy, inside", "Accuracy, before", "Inflation", "F1, inside", "F1, before"],
        rows,
    )


def _balanced_accuracy(outcome: Outcome) -> float:
    return float(np.mean(outcome.confusion.diagonal() / outcome.confusion.sum(1)))


PAPER = Paper("CNN with a random forest", run, systems)
