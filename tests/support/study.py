"""Made-up texts that any working system of the study can learn, and no broken one."""

import numpy as np

from feedveil_study.data import BINARY, Labelled
from feedveil_study.harness import Outcome

FILLER = "today school phone game lunch music friend weekend picture class bus movie".split()  # noqa: SIM905
MARKERS = [
    ["lovely", "thanks", "great", "sweet"],
    ["idiot", "loser", "ugly", "bitch"],
    ["hurt", "punch", "knife", "burn"],
    ["alone", "uninvited", "outcast", "banned"],
    ["secret", "leak", "pay", "expose"],
    ["granny", "boomer", "ancient", "wrinkle"],
]


def planted(rows=200, classes=2, seed=0):
    """Balanced classes. Each text has four words of filler and three of its class's own."""
    random = np.random.default_rng(seed)
    labels = np.arange(rows) % classes
    words = [[*random.choice(FILLER, 4), *random.choice(MARKERS[label], 3)] for label in labels]
    texts = [" ".join(random.permutation(row)) for row in words]
    names = BINARY if classes == 2 else tuple(markers[0] for markers in MARKERS[:classes])
    return Labelled("planted", texts, labels, names)


def accuracy_on_planted(system, rows=200, classes=2):
    model, test = system.fit(planted(rows, classes)), planted(120, classes, seed=1)
    return Outcome(test.labels, model.scores(test.texts)).accuracy
