"""The paper's three comparisons: of weightings, of reductions, and of perplexity."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from sklearn.model_selection import StratifiedKFold, cross_val_predict, train_test_split

from feedveil.patterns.topics import Document, Kind
from feedveil_export.support.cache import digest
from feedveil_study.bully_lda.reductions import ITERATIONS, fit_topics
from feedveil_study.bully_lda.systems import REDUCTIONS, SVM, WEIGHTINGS, anonymous, into_svm
from feedveil_study.bully_lda.threads import MOST_WORDS, read_threads
from feedveil_study.data import SEED, Labelled, public
from feedveil_study.estimators import from_margins
from feedveil_study.findings import Finding, Picture, Table, percent
from feedveil_study.harness import Outcome
from feedveil_study.own_file import OwnFile
from feedveil_study.stages import timed_stage

FOLDS = 10
ROWS_OF_A_SET = 8000
# For each of its sites: the nearest set of the catalog, and its F1 with each weighting (table 5).
SITES = {
    "Kongregate": ("gametox", (44, 92, 94)),
    "Slashdot": ("impermium", (30, 87, 90)),
    "MySpace": ("askfm", (31, 92, 95)),
    "Twitter": ("olid", (57, 81, 97)),
}
# F1, from its table 4.
PUBLISHED = {"DF": "81.1", "PCA": "81.3", "LDA": "87.2", "Bully-LDA": "90.0"}
TOPIC_MODELS: dict[str, Kind] = {"LDA": "plain", "Author-topic": "author", "Bully-LDA": "bully"}
TOPIC_COUNTS = (5, 10, 25, 50)
PAPER_ALPHA = 1.0
MEASURES = ("from sender and recipient", "given every other word")


def cross_validate(name: str, features: Any, inputs: Sequence[Any], labels: np.ndarray) -> Outcome:
    """Every row, as scored by the fold that did not train on it."""

    def run() -> Outcome:
        folds = StratifiedKFold(FOLDS, shuffle=True, random_state=SEED)
        margins = cross_val_predict(
            into_svm(features), inputs, labels, cv=folds, method="decision_function"
        )
        return Outcome(labels, from_margins(margins))

    return timed_stage(name, (digest(inputs, labels), features, SVM, FOLDS, ITERATIONS), run)


def _weightings(sets: Sequence[Labelled], published: bool) -> Table:
    rows = []
    for place, (name, weighting) in enumerate(WEIGHTINGS.items()):
        outcomes = [
            cross_validate(f"{name} on {data.name}", weighting, data.texts, data.labels)
            for data in sets
        ]
        theirs = " / ".join(str(figures[place]) for _, figures in SITES.values())
        columns = np.array([outcome.precision_recall_f1() for outcome in outcomes]).T
        cells = [" / ".join(map(percent, column)) for column in columns[[2, 0, 1]]]
        rows.append([name, *[theirs] * published, *cells])
    caption = f"Per cent, over {FOLDS} folds of {' / '.join(data.name for data in sets)}."
    caption += f" The paper's sites are {' / '.join(SITES)}." * published
    header = ["", *["published F1"] * published, "F1", "precision", "recall"]
    return Table("bully-lda-weights", caption, header, rows)


def _reductions(
    source: str, documents: Sequence[Document], labels: np.ndarray, published: bool
) -> Table:
    rows = []
    for name, reduction in REDUCTIONS.items():
        outcome = cross_validate(f"{name} on {source}", reduction, documents, labels)
        precision, recall, f1 = map(percent, outcome.precision_recall_f1())
        theirs = [PUBLISHED[name.partition(",")[0]]] * published
        rows.append([name, *theirs, f1, precision, recall, f"{outcome.auc:.3f}"])
    caption = (
        f"Per cent, but for AUC, over {FOLDS} folds of {source} ({len(labels):,} messages, "
        f"{labels.mean():.0%} bullying)."
    )
    header = ["", *["published F1"] * published, "F1", "precision", "recall", "AUC"]
    return Table("bully-lda-features", caption, header, rows)


def perplexities(
    documents: Sequence[Document], labels: np.ndarray, kind: Kind, topics: int
) -> tuple[float, float]:
    """On a held-out tenth, by each of `MEASURES`."""
    train, held, known, _ = train_test_split(
        documents, labels, test_size=0.1, stratify=labels, random_state=SEED
    )
    model = fit_topics(train, known, topics, kind, PAPER_ALPHA)
    return model.perplexity(held), model.perplexity(held, complete=True)


def _whole(perplexity: float) -> str:
    """In a tiny file, no held-out word may be a known one."""
    return "unknown" if np.isnan(perplexity) else f"{perplexity:,.0f}"


def _perplexity(source: str, documents: Sequence[Document], labels: np.ndarray) -> list[Finding]:
    settings = (digest(documents, labels), PAPER_ALPHA, ITERATIONS)
    found = {
        name: np.array(
            [
                timed_stage(
                    f"Perplexity of {name}, {topics} topics",
                    settings,
                    partial(perplexities, documents, labels, kind, topics),
                )
                for topics in TOPIC_COUNTS
            ]
        ).T
        for name, kind in TOPIC_MODELS.items()
    }
    rows = [
        [name, *(" / ".join(map(_whole, measure)) for measure in measures)]
        for name, measures in found.items()
    ]
    caption = (
        f"Perplexity on a held-out tenth of {source}, with "
        f"{' / '.join(map(str, TOPIC_COUNTS))} topics. Lower is better."
    )
    figure = Figure((9, 3.4), layout="constrained")
    for place, axes in enumerate(figure.subplots(1, len(MEASURES), sharey=True)):
        for name, measures in found.items():
            axes.plot(TOPIC_COUNTS, measures[place], "o-", label=name)
        axes.set(title=MEASURES[place].capitalize(), xticks=TOPIC_COUNTS, xlabel="Topics")
    figure.supylabel("Perplexity")
    axes.legend()
    return [
        Table("bully-lda-perplexity", caption, ["", *MEASURES], rows),
        Picture("bully-lda-topics", "Perplexity by number of topics", figure),
    ]


def run(own: OwnFile | None) -> list[Finding]:
    if own:
        sets, source = [own.binary], own.binary.name
        documents, labels = anonymous(own.binary.texts), own.binary.labels
    else:
        sets = [public(name).sample(ROWS_OF_A_SET) for name, _ in SITES.values()]
        source = "cmv_threads"
        documents, labels = timed_stage(source, MOST_WORDS, read_threads)
    return [
        _weightings(sets, published=not own),
        _reductions(source, documents, labels, published=not own),
        *_perplexity(source, documents, labels),
    ]
