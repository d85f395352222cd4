"""Paper 002: a CNN-BiLSTM over four embeddings, for six classes of tweet."""

from feedveil_study.findings import Finding, Picture, Table, percent
from feedveil_study.harness import Outcome, measure
from feedveil_study.own_file import OwnFile
from feedveil_study.paper import Paper
from feedveil_study.six_class.confusion import confusion_figure
from feedveil_study.six_class.data import split, tweets
from feedveil_study.six_class.models import systems

# The baselines' are only in a figure, of which we have no copy.
PUBLISHED = {
    "CNN-BiLSTM, trainable": "80.2",
    "CNN-BiLSTM, word2vec": "81.3",
    "CNN-BiLSTM, GloVe": "82",
    "CNN-BiLSTM, MiniLM": "85 (BERT)",
}


def run(own: OwnFile | None) -> list[Finding]:
    data = own.multiclass if own else tweets()
    train, test, single = split(data)
    outcomes = {system.name: measure(system, train, test) for system in systems()}
    columns = {
        "System": list(outcomes),
        "Published": [PUBLISHED.get(name, "") for name in outcomes],
        "Accuracy": [percent(outcome.accuracy) for outcome in outcomes.values()],
        "Accuracy without copies": [
            percent(Outcome(outcome.labels[single], outcome.scores[single]).accuracy)
            for outcome in outcomes.values()
        ],
        "Macro F1": [percent(o.precision_recall_f1("macro")[2]) for o in outcomes.values()],
        "Training (s)": [f"{outcome.training_seconds:.0f}" for outcome in outcomes.values()],
    }
    caption = f"{data.name}: {len(train):,} training rows and {len(test):,} test rows"
    if own:
        del columns["Published"], columns["Accuracy without copies"]
    else:
        caption += f", of which {single.sum():,} have no copy in the set"
    return [
        Table(
            "six-class-accuracy",
            f"{caption} (%).",
            list(columns),
            list(zip(*columns.values(), strict=True)),
        ),
        Picture(
            "six-class-confusion",
            "Confusion matrices of all test rows, in percent of each true class.",
            confusion_figure(outcomes, data.classes),
        ),
    ]


PAPER = Paper("Six classes over four embeddings", run, systems)
