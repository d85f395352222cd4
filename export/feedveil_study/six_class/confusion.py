"""Confusion matrices, side by side."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure

from feedveil_study.harness import Outcome

COLUMNS = 3
# Past this, the numbers do not fit their cells.
MOST_NUMBERED_CLASSES = 10


def confusion_figure(outcomes: Mapping[str, Outcome], classes: Sequence[str]) -> Figure:
    """Each cell is a percentage of its true class."""
    rows = -(-len(outcomes) // COLUMNS)
    figure = Figure((3.6 * COLUMNS, 3.4 * rows), layout="constrained")
    grid = figure.subplots(rows, COLUMNS, sharex=True, sharey=True, squeeze=False)
    # A user's class names are not formulas.
    places, names = range(len(classes)), [name[:20].replace("$", r"\$") for name in classes]
    for axes, (system, outcome) in zip(grid.flat, outcomes.items(), strict=False):
        shares = 100 * outcome.confusion / outcome.confusion.sum(1, keepdims=True)
        axes.imshow(shares, cmap="Blues", vmin=0, vmax=100, aspect="auto")
        axes.set_title(system)
        axes.set_xticks(places, names, rotation=45, ha="right")
        axes.set_yticks(places, names)
        if len(classes) <= MOST_NUMBERED_CLASSES:
            for (true, found), share in np.ndenumerate(shares):
                colour = "white" if share > 55 else "black"
                axes.text(found, true, f"{share:.0f}", ha="center", va="center", color=colour)
    figure.supxlabel("Verdict")
    figure.supylabel("True class")
    return figure
