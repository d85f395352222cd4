"""Whether a new bundle is clearly worse than the one that it would replace."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from feedveil.bundle import Bundle
from feedveil.scorer import Scorer
from feedveil_export.data.example import OWN, Example
from feedveil_export.data.public import SIX_SETS
from feedveil_export.data.public.pool import ORDINARY
from feedveil_export.data.real import DOUBTFUL_GRADE
from feedveil_export.evaluation.metrics import auc, figure, resample, share

# A loss counts only if it is beyond chance and also at least this large.
SMALLEST_LOSS = 0.015


@dataclass
class Change:
    measure: str
    old: float
    new: float
    clearly_worse: bool

    def __str__(self) -> str:
        warning = "  CLEARLY WORSE" if self.clearly_worse else ""
        return f"{self.measure:<42} {self.old:.3f} -> {self.new:.3f}{warning}"


def compare(old: Bundle, new: Bundle, held_out: Sequence[Example]) -> list[Change]:
    texts = [example.text for example in held_out]
    # Measured from each bundle's own threshold, so that 0 or more is flagged.
    margins = [Scorer(b).score(texts)[:, 0] - b.manifest.thresholds["balanced"] for b in (old, new)]
    labels = np.array([(example.label or 0) >= 0.5 for example in held_out])
    changes = []
    for name, statistic, groups in _measures(held_out, labels):
        if groups := [rows for rows in groups if rows.any()]:
            # The same seed resamples the same rows for both bundles.
            before, after = (
                np.mean(
                    [resample(statistic, labels[r], m[r], seed=i) for i, r in enumerate(groups)], 0
                )
                for m in margins
            )
            gain = figure(after - before)
            if np.isfinite(gain.value):
                worse = gain.high < 0 and gain.value <= -SMALLEST_LOSS
                changes.append(Change(name, before[0], after[0], worse))
    return changes


def _measures(
    held_out: Sequence[Example], labels: np.ndarray
) -> Iterator[tuple[str, Callable[..., float], list[np.ndarray]]]:
    def covered(_: np.ndarray, margins: np.ndarray) -> float:
        return share(margins >= 0)

    def left_clear(_: np.ndarray, margins: np.ndarray) -> float:
        return share(margins < 0)

    sources = np.array([example.source for example in held_out])
    own, written = sources == OWN, np.isin(sources, ("behaviour", "written"))
    yield "Your held-out rows: AUC", auc, [own]
    for name, rows in (("Your held-out rows", own), ("Behaviour", written)):
        yield f"{name}: attacks caught", covered, [rows & labels]
        yield f"{name}: harmless left clear", left_clear, [rows & ~labels]
    real = np.array([example.grade not in (None, DOUBTFUL_GRADE) for example in held_out])
    yield "Real messages: attacks caught", covered, [real & labels]
    yield "Real messages: harmless left clear", left_clear, [real & ~labels]
    yield "Six sets: mean AUC", auc, [sources == name for name in SIX_SETS]
    yield (
        "Ordinary posts left clear",
        left_clear,
        [np.array([e.kind == ORDINARY for e in held_out])],
    )
