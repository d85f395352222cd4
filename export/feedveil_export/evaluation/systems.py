"""The systems that are compared, each as a function from texts to scores."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from feedveil.bundle import SECOND_LOOK, STRICTNESS, Bundle
from feedveil.detector import Detector, Verdict
from feedveil.scorer import Scorer
from feedveil_export.bundle.blend import CNN_TERMS, MARGIN_TERMS, TERMS
from feedveil_export.data.example import BULLYING
from feedveil_export.evaluation import toxic_bert

FEEDVEIL, FAST, TOXIC_BERT = "Feedveil", "First stage alone", "toxic-bert"


@dataclass
class System:
    name: str
    # Higher is likelier to be bullying. The scale does not matter.
    score: Callable[[Sequence[str]], np.ndarray]
    # Only a bundle has thresholds and categories of its own.
    thresholds: dict[str, float] = field(default_factory=dict)
    verdicts: Callable[[Sequence[str]], list[Verdict]] | None = None
    detector: Detector | None = None
    # Whether it can score the long texts and the 38,000 templates in less than hours.
    quick: bool = True


def bundle_system(bundle: Bundle, name: str = FEEDVEIL, fast: bool = False) -> System:
    detector = Detector(bundle, fast=fast)
    known: dict[str, Verdict] = {}

    def verdicts(texts: Sequence[str]) -> list[Verdict]:
        new = list(set(texts) - known.keys())
        known.update(zip(new, detector.predict(new), strict=True))
        return [known[text] for text in texts]

    def score(texts: Sequence[str]) -> np.ndarray:
        return np.array([verdict.score for verdict in verdicts(texts)])

    thresholds = {level: bundle.manifest.limits(level, fast)[0] for level in STRICTNESS}
    return System(name, score, thresholds, verdicts, detector)


def first_stage_terms(bundle: Bundle) -> Callable[[Sequence[str]], np.ndarray]:
    """The CNN's outputs and the ensemble's margins, each at its highest in the text."""
    scorer = Scorer(bundle, fast=True)
    return lambda texts: scorer.score(texts)[:, TERMS]


def part_systems(bundle: Bundle) -> list[System]:
    """A bundle of the first format shows no parts."""
    if bundle.manifest.format == 1:
        return []
    terms = first_stage_terms(bundle)
    # Roughly evens out the margins of logistic regression, naive Bayes and the SVC.
    scales = np.array([1, 0.5, 3])
    return [
        *([bundle_system(bundle, FAST, fast=True)] if SECOND_LOOK in bundle.files else []),
        System("CNN alone", lambda texts: terms(texts)[:, CNN_TERMS][:, BULLYING]),
        System("Ensemble alone", lambda texts: terms(texts)[:, MARGIN_TERMS] @ scales),
    ]


def peer_systems() -> list[System]:
    import profanity_check

    def bert(texts: Sequence[str]) -> np.ndarray:
        return toxic_bert.attack_logit(toxic_bert.readings_of(texts))

    return [
        System(TOXIC_BERT, bert, quick=False),
        System("alt-profanity-check", profanity_check.predict_prob),
    ]
