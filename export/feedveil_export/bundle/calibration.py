"""The blends and the thresholds, all set on validation data."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.stats import binom
from sklearn.linear_model import LogisticRegression

from feedveil_export.bundle.blend import CNN_TERMS, MARGIN_TERMS, SECOND_TERMS, Blend
from feedveil_export.data.example import BULLYING, HOSTILITY, OUTPUTS, URGENT_COLUMNS, Example
from feedveil_export.data.public.pool import ORDINARY
from feedveil_export.data.real import DOUBTFUL_GRADE, LIVE_CHAT, SAMPLED

# The most of the ordinary Reddit comments that each strictness may cover.
ORDINARY_COVERED = {"relaxed": 0.005, "balanced": 0.02, "strict": 0.05}
# The most that the default strictness may cover of harmless real messages, and of look-alikes.
HARMLESS_COVERED, LOOK_ALIKES_COVERED = 0.01, 0.04
# The most that may be marked urgent, of harmless real messages and of ordinary comments.
HARMLESS_URGENT, ORDINARY_URGENT = 1 / 5000, 1 / 2000
# Nothing alarms a parent unless it is likelier grave than not.
LOWEST_URGENT = 0.5
# The harmless real messages that get a second look. With the attacks, that is about 5% of a chat.
HARMLESS_LOOKED_AT = 0.03
# The second look's say in the kind of an attack, and in whether it is sensitive.
SECOND_LOOKS_SHARE = 0.7
# A threat is nearly always an insult too, and calling it one withholds the help.
GRAVE_LEAD = 0.7
# Beside a real message. The written ones keep in view the kinds that real samples lack.
WRITTEN_WEIGHT = 0.7


def is_harmless_sample(example: Example) -> bool:
    return example.kind == SAMPLED and example.grade == 0


def plain_blend(terms: int) -> Blend:
    """Each output as the models give it."""
    weights, intercepts = np.zeros((terms, OUTPUTS)), np.zeros(OUTPUTS)
    weights[CNN_TERMS] = np.eye(OUTPUTS)
    if terms > MARGIN_TERMS.stop:
        weights *= 1 - SECOND_LOOKS_SHARE
        weights[SECOND_TERMS] = SECOND_LOOKS_SHARE * np.eye(OUTPUTS)
    intercepts[URGENT_COLUMNS] = GRAVE_LEAD
    return Blend(weights, intercepts)


def fit_blend(terms: np.ndarray, validation: Sequence[Example]) -> Blend:
    """Each of the two opinions is a logistic regression over every model's view."""
    blend = plain_blend(terms.shape[1])
    views = [
        *np.flatnonzero(blend.weights[:, [BULLYING, HOSTILITY]].any(axis=1)),
        *np.r_[MARGIN_TERMS],
    ]
    sizes = Counter(example.source for example in validation)

    def ours(example: Example) -> float:
        real = example.grade not in (None, DOUBTFUL_GRADE)
        return 1 if real else WRITTEN_WEIGHT * (example.source == "behaviour")

    def theirs(example: Example) -> float:
        """Each of the six sets counts equally."""
        return 0 if example.hostility is None else 1000 / sizes[example.source]

    labels = np.array([(example.label or 0) >= 0.5 for example in validation])
    for column, weight in ((BULLYING, ours), (HOSTILITY, theirs)):
        weights = np.array([*map(weight, validation)])
        if len(set(labels[weights > 0])) == 2:
            model = LogisticRegression(C=0.02, max_iter=1000).fit(terms[:, views], labels, weights)
            blend.weights[views, column] = model.coef_[0]
            blend.intercepts[column] = model.intercept_[0]
    return blend


def threshold_for(scores: np.ndarray, share: float, confidence: float) -> float:
    """The lowest threshold that, with this confidence, at most `share` of such scores reach."""
    if not len(scores):
        return 1e-5
    allowed = max(int(binom.ppf(1 - confidence, len(scores), share)) - 1, 0)
    return min(1.0, round(float(np.sort(scores)[-1 - allowed]) + 1e-5, 5))


def second_look_from(scores: np.ndarray, validation: Sequence[Example]) -> float:
    harmless = [*map(is_harmless_sample, validation)]
    return threshold_for(scores[harmless, BULLYING], HARMLESS_LOOKED_AT, 0.5)


def set_thresholds(
    scores: np.ndarray, validation: Sequence[Example], lowest: float = 0
) -> tuple[dict[str, float], float]:
    """One for each strictness, and the one from which a flagged post is urgent."""
    ordinary = np.array([example.kind == ORDINARY for example in validation])
    harmless = np.array([*map(is_harmless_sample, validation)])
    chat = harmless & [example.source in LIVE_CHAT for example in validation]
    look_alikes = [e.label == 0 and e.source == "behaviour" for e in validation]
    bullying = scores[:, BULLYING]
    thresholds = {
        name: max(lowest, threshold_for(bullying[ordinary], share, 0.8))
        for name, share in ORDINARY_COVERED.items()
    }
    thresholds["balanced"] = max(
        thresholds["balanced"],
        *(threshold_for(bullying[rows], HARMLESS_COVERED, 0.8) for rows in (harmless, chat)),
        threshold_for(bullying[look_alikes], LOOK_ALIKES_COVERED, 0.95),
    )
    thresholds["relaxed"] = max(
        thresholds["relaxed"], threshold_for(bullying[harmless], HARMLESS_COVERED / 2, 0.8)
    )
    thresholds["relaxed"] = max(thresholds["relaxed"], thresholds["balanced"])
    urgency = scores[:, URGENT_COLUMNS].max(axis=1) * (bullying >= thresholds["balanced"])
    return thresholds, max(
        threshold_for(urgency[harmless], HARMLESS_URGENT, 0.55),
        threshold_for(urgency[ordinary], ORDINARY_URGENT, 0.55),
        LOWEST_URGENT,
    )
