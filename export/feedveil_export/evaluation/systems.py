"""The systems that are compared, each as a function from texts to scores."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from feedveil.bundle import Bundle
from feedveil.detector import Verdict, decide
from feedveil.scorer import Scorer
from feedveil.windows import Cuts
from feedveil_export import toxic_bert
from feedveil_export.example import Example
from feedveil_export.graph.runner import GraphRunner
from feedveil_export.student.model import CNN_PARTS, MARGIN_PARTS
from feedveil_export.teacher.panel import TOO_LARGE
from feedveil_export.teacher.scores import BULLYING, TeacherScores

FEEDVEIL, TOXIC_BERT = "Feedveil", "toxic-bert"


@dataclass
class System:
    name: str
    # Higher is likelier to be bullying. The scale does not matter.
    score: Callable[[Sequence[str]], np.ndarray]
    # Only a bundle has thresholds and categories of its own.
    thresholds: dict[str, float] = field(default_factory=dict)
    verdicts: Callable[[Sequence[str]], list[Verdict]] | None = None
    # Whether it can score the long texts and the 38,000 templates in less than hours.
    quick: bool = True
    reads_new_text: bool = True


def bundle_system(bundle: Bundle, name: str = FEEDVEIL) -> System:
    scorer, manifest = Scorer(bundle), bundle.manifest
    return System(
        name,
        lambda texts: scorer.score(texts)[:, 0],
        manifest.thresholds,
        lambda texts: decide(scorer.score(texts).tolist(), manifest, "balanced"),
    )


def part_systems(bundle: Bundle) -> list[System]:
    runner = GraphRunner(bundle.model, Scorer(bundle).encoder, Cuts.of(bundle.manifest))
    # Roughly evens out the margins of logistic regression, naive Bayes and the SVC.
    scales = np.array([1, 0.5, 3])
    return [
        System("CNN alone", lambda texts: runner.parts(texts)[:, CNN_PARTS].mean(axis=1)),
        System("Ensemble alone", lambda texts: runner.parts(texts)[:, MARGIN_PARTS] @ scales),
    ]


def teacher_systems(path: Path, examples: Sequence[Example]) -> list[System]:
    """The teacher, if its stored scores cover these texts."""
    stored = TeacherScores.load(path)

    def score(texts: Sequence[str]) -> np.ndarray:
        return stored.logits(texts)[:, BULLYING]

    complete = np.isfinite(score([e.text for e in examples if e.source not in TOO_LARGE])).all()
    return [System("Teacher", score, quick=False, reads_new_text=False)] if complete else []


def peer_systems() -> list[System]:
    import profanity_check

    def bert(texts: Sequence[str]) -> np.ndarray:
        return toxic_bert.attack_logit(toxic_bert.readings_of(texts))

    return [
        System(TOXIC_BERT, bert, quick=False),
        System("alt-profanity-check", profanity_check.predict_prob),
    ]
