"""The blend, the length penalty and the thresholds, all set on validation data."""

import random
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np
from scipy.stats import binom
from sklearn.linear_model import LogisticRegression

from feedveil_export.datasets import SIX_SETS
from feedveil_export.datasets.pool import ORDINARY
from feedveil_export.example import OWN, URGENT_COLUMNS, Example
from feedveil_export.student.model import PART_COUNT, Blend

Score = Callable[[Sequence[str]], np.ndarray]

# The most of the ordinary posts that each strictness may cover, and that may be marked urgent.
ORDINARY_COVERED = {"relaxed": 0.005, "balanced": 0.02, "strict": 0.05}
ORDINARY_URGENT = 1 / 2000
# The most of the harmless look-alikes that the default strictness may cover.
LOOK_ALIKES_COVERED = 0.04
# How sure to be that a limit also holds on new posts.
CONFIDENCE = 0.99
# The first opinion is even at the logit that this share of ordinary posts reach. That leaves the
# ranking of most posts to the second.
EVEN_AT = 0.004


def ordinary_posts(examples: Sequence[Example]) -> list[str]:
    return [example.text for example in examples if example.kind == ORDINARY]


def fit_blend(parts: Score, validation: Sequence[Example]) -> Blend:
    """The second opinion is a logistic regression over the parts. Each set counts equally."""
    blend = Blend(np.zeros((PART_COUNT, 2)))
    even = np.quantile(parts(ordinary_posts(validation))[:, 0], 1 - EVEN_AT)
    blend.weights[0, 0], blend.intercepts[0] = 1, -even

    real = [example for example in validation if example.source in (*SIX_SETS, OWN)]
    labelled = [e for e in real or validation if e.label is not None]
    sizes = Counter(example.source for example in labelled)
    weights = [len(labelled) / len(sizes) / sizes[example.source] for example in labelled]
    labels = [(example.label or 0) >= 0.5 for example in labelled]
    model = LogisticRegression(C=0.05, max_iter=1000)
    model.fit(parts([example.text for example in labelled]), labels, sample_weight=weights)
    blend.weights[:, 1], blend.intercepts[1] = model.coef_[0], model.intercept_[0]
    return blend


def threshold_for(scores: np.ndarray, share: float, confidence: float = CONFIDENCE) -> float:
    """The lowest threshold that, with this confidence, at most `share` of such scores reach."""
    allowed = max(int(binom.ppf(1 - confidence, len(scores), share)) - 1, 0)
    return min(1.0, round(float(np.sort(scores)[-1 - allowed]) + 1e-5, 5))


def set_thresholds(score: Score, validation: Sequence[Example]) -> tuple[dict[str, float], float]:
    """One for each strictness, and the one from which a flagged post is urgent."""
    ordinary = score(ordinary_posts(validation))
    thresholds = {
        name: threshold_for(ordinary[:, 0], share) for name, share in ORDINARY_COVERED.items()
    }
    look_alikes = [e.text for e in validation if e.label == 0 and e.source == "behaviour"]
    sparing = threshold_for(score(look_alikes)[:, 0], LOOK_ALIKES_COVERED, 0.95)
    thresholds["balanced"] = max(thresholds["balanced"], sparing)
    thresholds["relaxed"] = max(thresholds["relaxed"], thresholds["balanced"])
    flagged = ordinary[:, 0] >= thresholds["balanced"]
    urgency = ordinary[:, URGENT_COLUMNS].max(axis=1) * flagged
    # With no floor, a post could be urgent while some other category was far likelier.
    return thresholds, max(
        threshold_for(urgency, ORDINARY_URGENT, 0.55), thresholds["balanced"] / 2
    )


def long_texts(posts: Sequence[str], count: int, words: int, chance: random.Random) -> list[str]:
    """Posts run together until they reach so many words."""
    texts = []
    for _ in range(count):
        text: list[str] = []
        while len(text) < words:
            text += chance.choice(posts).split()
        texts.append(" ".join(text))
    return texts


def fit_length_penalty(
    blend: Blend,
    score: Callable[[Blend, Sequence[str]], np.ndarray],
    validation: Sequence[Example],
) -> float:
    """The smallest penalty at which long harmless texts are covered no more than ordinary posts."""
    posts = [*ordinary_posts(validation), *(e.text for e in validation if e.source == "dreaddit")]
    scores = score(blend, posts)
    balanced, strict = (threshold_for(scores, ORDINARY_COVERED[n]) for n in ("balanced", "strict"))
    # Some ordinary posts are truly rude, and a long text with one of those in it is not harmless.
    clear = list(compress(posts, scores < strict))
    chance, count = random.Random(0), 1 + len(clear) // 50
    texts = [text for words in (150, 400, 900) for text in long_texts(clear, count, words, chance)]

    def is_enough(penalty: float) -> bool:
        covered = score(replace(blend, length_penalty=penalty), texts) >= balanced
        return bool(covered.mean() <= ORDINARY_COVERED["balanced"])

    penalties = np.arange(0, 2.5, 0.02).tolist()
    return penalties[bisect_left(penalties, True, hi=len(penalties) - 1, key=is_enough)]
