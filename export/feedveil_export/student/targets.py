"""What the student should say of each text: a mix of its own label and the teacher's score."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from feedveil_export.data.example import BULLYING, HOSTILITY, OWN, Example, label_matrix
from feedveil_export.data.public import CONTRAST_SETS
from feedveil_export.data.written import WRITTEN
from feedveil_export.teacher.stored import TeacherScores

# A clear label stands at least this far from even, so that a few words more or less do not carry
# a message across the threshold.
OUR_MARGIN = 4


@dataclass
class Targets:
    """A row of outputs for each example. NaN is unknown."""

    chances: np.ndarray
    teacher_logits: np.ndarray

    def take(self, rows: np.ndarray) -> "Targets":
        return Targets(self.chances[rows], self.teacher_logits[rows])


def _trust(example: Example) -> float:
    """How far its label outweighs the teacher. Most public labels follow other definitions."""
    if example.source in (WRITTEN, OWN):
        return 0.85
    return 0.5 if example.grade is not None or example.source in CONTRAST_SETS else 0


def set_targets(examples: Sequence[Example], scores: TeacherScores | None) -> Targets:
    labels = label_matrix(examples)
    logits = scores.logits([e.text for e in examples]) if scores else np.full_like(labels, np.nan)
    own = np.array([example.source == OWN for example in examples])
    # The teacher never saw the maintainer's labels, and must not argue with them.
    logits[own & ~np.isnan(labels[:, BULLYING])] = np.nan
    labels[own, HOSTILITY] = labels[own, BULLYING]

    ours = (own | [e.source == WRITTEN for e in examples]) & ~np.isnan(labels[:, BULLYING])
    side = 2 * labels[ours, BULLYING] - 1
    agreement = np.nan_to_num(logits[ours, BULLYING] * side).clip(0)
    logits[ours, BULLYING] = side * (OUR_MARGIN + 0.5 * agreement)

    taught = expit(logits)
    trust = np.repeat(np.array([*map(_trust, examples)], np.float32)[:, None], labels.shape[1], 1)
    trust[:, HOSTILITY] = 0.6
    mixed = trust * labels + (1 - trust) * taught
    chances = np.where(np.isnan(mixed), np.where(np.isnan(labels), taught, labels), mixed)
    calm = np.isnan(chances[:, BULLYING]) & [example.likely_harmless for example in examples]
    chances[calm, BULLYING] = 0.01
    return Targets(chances, logits)
