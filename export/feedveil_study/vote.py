"""Azeez et al. 2021: nine classifiers on word counts, and the majority vote of three."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from sklearn import ensemble
from sklearn.base import clone
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from feedveil_study.data import SEED, public
from feedveil_study.estimators import from_margins, text_system
from feedveil_study.findings import Finding, Picture, Table, percent
from feedveil_study.harness import Outcome, System, measure
from feedveil_study.lexicons import content_words
from feedveil_study.own_file import OwnFile
from feedveil_study.paper import Paper

SETS = ("olid", "davidson", "askfm")
ROWS_OF_A_SET = 5000
TRAIN_SHARE = 0.8
VOTE, NEVER = "Vote of NB, SVC and LR", "Always harmless"
METRICS = ("accuracy", "precision", "recall", "F1")

# The paper gives no settings, so these are the library's.
_VOTERS = {
    "Multinomial NB": MultinomialNB(),
    "Linear SVC": LinearSVC(random_state=SEED, max_iter=10_000),
    "Logistic regression": LogisticRegression(max_iter=1000),
}
CLASSIFIERS = {
    **_VOTERS,
    VOTE: ensemble.VotingClassifier(list(_VOTERS.items())),
    "k-NN": KNeighborsClassifier(),
    "Decision tree": DecisionTreeClassifier(random_state=SEED),
    "Random forest": ensemble.RandomForestClassifier(random_state=SEED),
    "AdaBoost": ensemble.AdaBoostClassifier(random_state=SEED),
    "SGD": SGDClassifier(random_state=SEED),
    "Bagging": ensemble.BaggingClassifier(random_state=SEED),
}
# Accuracy on its three sets: its tables 3 to 5.
PUBLISHED = {
    "Multinomial NB": "76.4 / 30.1 / 56.6",
    "Linear SVC": "57.1 / 38.1 / 84.0",
    "Logistic regression": "81.4 / 74.3 / 95.3",
    VOTE: "80.9 / 68.0 / 95.3",
    "k-NN": "79.4 / 69.1 / 95.6",
    "Decision tree": "73.4 / 72.8 / 94.0",
    "Random forest": "81.0 / 74.9 / 95.5",
    "AdaBoost": "78.9 / 71.0 / 95.0",
    "SGD": "79.9 / 73.2 / 95.6",
    "Bagging": "78.5 / 72.8 / 95.4",
}

# By data set, then by classifier.
Outcomes = Mapping[str, Mapping[str, Outcome]]


def _on_word_counts(classifier: Any) -> Pipeline:
    return make_pipeline(CountVectorizer(analyzer=content_words), clone(classifier))


def systems() -> list[System]:
    return [
        text_system(name, partial(_on_word_counts, classifier), ("word counts", classifier))
        for name, classifier in CLASSIFIERS.items()
    ]


def _figures(outcome: Outcome) -> list[float]:
    """The paper's precision, recall and F1 are means over both classes, weighted by size."""
    return [outcome.accuracy, *outcome.precision_recall_f1("weighted")]


def _summary(outcomes: Outcomes, published: bool) -> Table:
    rows = []
    for name in [*CLASSIFIERS, NEVER]:
        found = [of_set[name] for of_set in outcomes.values()]
        columns = (
            [outcome.accuracy for outcome in found],
            [float(np.median(_figures(outcome))) for outcome in found],
            [outcome.precision_recall_f1()[2] for outcome in found],
        )
        cells = [" / ".join(map(percent, column)) for column in columns]
        rows.append([name, *[PUBLISHED.get(name, "")] * published, *cells])
    header = ["", *["published accuracy"] * published, "accuracy", "median of the four metrics"]
    caption = f"Per cent, on {' / '.join(outcomes)}."
    return Table("vote-results", caption, [*header, "F1 of bullying"], rows)


def _plots(outcomes: Outcomes) -> Picture:
    figure = Figure((max(7, 4 * len(outcomes)), 7), layout="constrained")
    grid = figure.subplots(2, len(outcomes), sharex=True, sharey="col", squeeze=False)
    places = np.arange(len(CLASSIFIERS))
    for (lines, boxes), (title, found) in zip(grid.T, outcomes.items(), strict=True):
        figures = 100 * np.array([_figures(found[name]) for name in CLASSIFIERS])
        for metric, column, marker in zip(METRICS, figures.T, "os+^", strict=True):
            lines.plot(places, column, marker=marker, markersize=5, linewidth=1, label=metric)
        never = 100 * found[NEVER].accuracy
        lines.axhline(never, color="grey", linestyle=":", label="accuracy of always harmless")
        lines.set_title(title, parse_math=False)
        boxes.boxplot(figures.T, positions=places, manage_ticks=False)
        boxes.set_xticks(places, CLASSIFIERS, rotation=45, ha="right")
    figure.supylabel("Per cent")
    figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside upper center", ncols=5)
    return Picture("vote-plots", "The four metrics of each classifier, as lines and boxes", figure)


def run(own: OwnFile | None) -> list[Finding]:
    outcomes = {}
    for data in [own.binary] if own else [public(name).sample(ROWS_OF_A_SET) for name in SETS]:
        train, test = data.split(TRAIN_SHARE)
        outcomes[data.name] = {system.name: measure(system, train, test) for system in systems()}
        outcomes[data.name][NEVER] = Outcome(test.labels, from_margins(-np.ones(len(test))))
    return [_summary(outcomes, published=not own), _plots(outcomes)]


PAPER = Paper("Nine classifiers and a vote (Azeez et al. 2021)", run, systems)
