"""The evaluation's pictures."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from sklearn.metrics import roc_curve

from feedveil_export.evaluation.measure import Results
from feedveil_export.evaluation.systems import FEEDVEIL, TOXIC_BERT


def plot_roc(results: Mapping[str, Results], path: Path) -> None:
    sets = list(results[FEEDVEIL].ranked)
    rows = -(-len(sets) // 3)
    figure = Figure((11, 3.4 * rows), layout="constrained")
    for number, name in enumerate(sets, 1):
        axes = figure.add_subplot(rows, 3, number, title=name, xlim=(0, 0.5), ylim=(0, 1))
        for system, found in results.items():
            false_alarms, recall, _ = roc_curve(*found.ranked[name])
            axes.plot(
                false_alarms, recall, label=system, linewidth=2.2 if system == FEEDVEIL else 1
            )
    figure.supxlabel("Share of harmless posts covered")
    figure.supylabel("Share of attacks caught")
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=6)
    figure.savefig(path, dpi=90)


def plot_kinds(results: Mapping[str, Results], path: Path) -> None:
    kinds = list(results[FEEDVEIL].tables["behaviour kinds"])
    systems = [name for name in (FEEDVEIL, TOXIC_BERT) if name in results]
    figure = Figure((8, 6), layout="constrained")
    axes = figure.add_subplot(title="Behaviour test, at balanced", xlabel="Covered (%)")
    for number, system in enumerate(systems):
        values = [100 * results[system].value("behaviour kinds", kind) for kind in kinds]
        axes.barh(np.arange(len(kinds)) + 0.4 * number, values, 0.4, label=system)
    axes.set_yticks(np.arange(len(kinds)) + 0.2, kinds)
    axes.invert_yaxis()
    axes.legend(loc="lower right")
    figure.savefig(path, dpi=90)
