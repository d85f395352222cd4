"""What the student should say of each text: a mix of its own label and the teachers' score."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from feedveil_export.datasets import SIX_SETS
from feedveil_export.example import CATEGORIES, OWN, URGENT_COLUMNS, Example, label_matrix
from feedveil_export.teacher.scores import BULLYING, CATEGORY_COLUMNS, THREAT_HEAD, TeacherScores
from feedveil_export.teacher.variations import OF_OURS, Variations
from feedveil_export.written import KINDS, WRITTEN

# How far a row's own label outweighs the teachers. Public labels are noisy, and follow other
# definitions than ours.
TRUST_IN_PUBLIC_LABELS = 0.3
TRUST_IN_OUR_LABELS = 0.85
# The teachers' logits for our plain cases are only about 2.7 either way. These widen them, so that
# a few words more or less do not carry a message across the threshold.
USUAL_LOGIT, OUR_MARGIN, VARIATION_FACTOR = 2.7, 4, 2


@dataclass
class Targets:
    """A row for each example, then one for each variation. NaN, or a kind of -1, is unknown."""

    # Bullying, then each category given bullying.
    chances: np.ndarray
    teacher_logits: np.ndarray
    # The labels of real posts that are nearest to our definition.
    hostility: np.ndarray
    kinds: np.ndarray

    def take(self, rows: np.ndarray) -> "Targets":
        return Targets(*(column[rows] for column in vars(self).values()))


def set_targets(
    examples: Sequence[Example], variations: Variations, scores: TeacherScores
) -> Targets:
    logits = scores.logits([*(example.text for example in examples), *variations.texts])
    given, varied = slice(len(examples)), slice(len(examples), None)
    labels = np.full((len(logits), 1 + len(CATEGORIES)), np.nan, np.float32)
    ours, real = np.zeros((2, len(logits)), bool)
    kinds = np.full(len(logits), -1)
    labels[given] = label_matrix(examples)
    ours[given] = [e.source in (WRITTEN, OWN) and e.label is not None for e in examples]
    real[given] = [example.source in (*SIX_SETS, OWN) for example in examples]
    kinds[given] = [KINDS.index(e.kind) if e.kind in KINDS else -1 for e in examples]

    side, opinion = 2 * labels[ours, BULLYING] - 1, logits[ours, BULLYING]
    # An opinion that is missing, or contradicts our label, gives way to the usual one.
    opinion = np.where(opinion * side > 0, opinion, USUAL_LOGIT * side)
    logits[ours, BULLYING] = 0.7 * opinion + OUR_MARGIN * side
    logits[varied][variations.groups == OF_OURS, BULLYING] *= VARIATION_FACTOR

    taught = expit(logits[:, : CATEGORY_COLUMNS.stop])
    # The teachers know urgent attacks from our written ones, and see them too readily in other
    # styles, such as talk of sport. There, toxic-bert's threat head must half agree.
    agrees = np.nan_to_num(expit(logits[:, THREAT_HEAD] + 4), nan=1)
    taught[np.ix_(~ours, np.array(URGENT_COLUMNS))] *= 0.3 + 0.7 * agrees[~ours, None]

    trust = np.where(ours, TRUST_IN_OUR_LABELS, TRUST_IN_PUBLIC_LABELS).astype(np.float32)[:, None]
    mixed = trust * labels + (1 - trust) * taught
    alone = np.where(np.isnan(labels), taught, labels)
    hostility = np.where(real, labels[:, BULLYING], np.nan)
    return Targets(np.where(np.isnan(mixed), alone, mixed), logits, hostility, kinds)
