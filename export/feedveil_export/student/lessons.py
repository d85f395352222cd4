"""What the student is shown in each epoch: token ids and targets, freshly varied."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from feedveil_export.datasets import SIX_SETS
from feedveil_export.disguises import WORTH_TRAINING
from feedveil_export.example import OWN, URGENT_COLUMNS, Example, label_matrix, opening
from feedveil_export.student.surroundings import KIND_ENDINGS, Surroundings
from feedveil_export.swaps import swap_words
from feedveil_export.teacher.scores import BULLYING, CATEGORY_COLUMNS, THREAT_HEAD, TeacherScores
from feedveil_export.teacher.variations import VARIATION
from feedveil_export.tokenizer.vocabulary import Vocabulary
from feedveil_export.written import KINDS, WRITTEN

# How far a row's own label outweighs the teacher. Public labels are noisy, and follow other
# definitions than ours.
TRUST_IN_PUBLIC_LABELS = 0.4
TRUST_IN_OUR_LABELS = 0.85
# Text that is buried in may be a little rough, as real feeds are.
CALM_BELOW = 0.3


@dataclass
class Lesson:
    ids: list[list[int]]
    # For each row of ids, the example whose targets it takes.
    origin: np.ndarray


class Lessons:
    def __init__(
        self,
        examples: Sequence[Example],
        scores: TeacherScores,
        vocabulary: Vocabulary,
        window: int,
    ) -> None:
        logits = scores.logits([example.text for example in examples])
        labels = label_matrix(examples)
        usable = ~(np.isnan(labels[:, 0]) & np.isnan(logits[:, BULLYING]))
        self.examples = [example for example, use in zip(examples, usable, strict=True) if use]
        self.teacher, labels = logits[usable], labels[usable]
        self.ours = np.array([e.source in (WRITTEN, OWN) for e in self.examples])
        self.from_six_sets = np.array([e.source in SIX_SETS for e in self.examples])
        self.teacher[_contradicted(labels, self.teacher) & self.ours, BULLYING] = np.nan

        trust = np.where(self.ours, TRUST_IN_OUR_LABELS, TRUST_IN_PUBLIC_LABELS)[:, None]
        taught = expit(self.teacher[:, : CATEGORY_COLUMNS.stop])
        # The teachers know urgent attacks from our written ones, and see them too readily in
        # other styles, such as talk of sport. There, toxic-bert's threat head must half agree.
        agrees = np.nan_to_num(expit(self.teacher[:, THREAT_HEAD] + 4), nan=1)
        taught[np.ix_(~self.ours, np.array(URGENT_COLUMNS))] *= 0.3 + 0.7 * agrees[~self.ours, None]
        mixed = trust * labels + (1 - trust) * taught
        alone = np.where(np.isnan(labels), taught, labels)
        self.targets = np.where(np.isnan(mixed), alone, mixed).astype(np.float32)
        self.kinds = np.array(
            [KINDS.index(e.kind) if e.kind in KINDS else -1 for e in self.examples]
        )

        self._vocabulary = vocabulary
        self._window = window
        self._texts = [e.text if e.source == OWN else opening(e.text) for e in self.examples]
        self._plain = vocabulary.encode(self._texts)
        # Written for us, or varied from what was.
        self.in_our_style = self.ours | [e.source == VARIATION for e in self.examples]
        self.surroundings = self._surroundings()

    def _surroundings(self) -> Surroundings:
        calm: list[list[int]] = []
        kind: list[list[int]] = []
        for ids, example, target in zip(self._plain, self.examples, self.targets, strict=True):
            if (example.likely_harmless or example.label == 0) and target[0] < CALM_BELOW:
                (kind if example.kind in ("compliment", "everyday") else calm).append(ids)
        endings = [f"{mark} {words}" for mark in ("", ".", ",", "but") for words in KIND_ENDINGS]
        kind += self._vocabulary.encode(endings) * 20
        return Surroundings(calm or kind, kind, self._window)

    def draw(self, random_state: np.random.Generator) -> Lesson:
        """Every example as written, ours twice more with changes, and some public ones too."""
        chance = random.Random(int(random_state.integers(2**32)))
        ours = np.flatnonzero(self.ours)
        # Attacks and harmless posts are disguised alike, so that a disguise itself means nothing.
        public = np.flatnonzero(~self.ours & (random_state.random(len(self.ours)) < 0.05))
        # Real messages with fitting labels are the scarcest thing we have.
        again = np.flatnonzero(self.from_six_sets)
        swapped = [swap_words(self._texts[row], chance) for row in ours]
        disguised = [
            chance.choice(WORTH_TRAINING)(self._texts[row], chance) for row in [*ours, *public]
        ]
        origin = np.concatenate([np.arange(len(self._plain)), again, ours, ours, public])
        ids = [*self._plain, *(self._plain[row] for row in again)]
        ids += self._vocabulary.encode([*swapped, *disguised])
        # The maintainer's attack may lie anywhere in a long text, so theirs are cut less.
        limits = np.where(self.ours[origin], 8 * self._window, self._window)
        return Lesson([row[:limit] for row, limit in zip(ids, limits, strict=True)], origin)


def _contradicted(labels: np.ndarray, logits: np.ndarray) -> np.ndarray:
    return np.abs(labels[:, 0] - expit(logits[:, BULLYING])) > 0.5
