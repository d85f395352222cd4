"""What the student is shown in each epoch: token ids and targets, freshly disguised and mixed."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from feedveil_export.disguises import WORTH_TRAINING
from feedveil_export.example import OWN, Example, label_matrix, opening
from feedveil_export.swaps import swap_words
from feedveil_export.teacher.scores import BULLYING, CATEGORY_COLUMNS, TeacherScores
from feedveil_export.tokenizer.vocabulary import Vocabulary
from feedveil_export.written import KINDS, WRITTEN

# How far a row's own label outweighs the teacher. Public labels are noisy, and follow other
# definitions than ours.
TRUST_IN_PUBLIC_LABELS = 0.4
TRUST_IN_OUR_LABELS = 0.85
KIND_ENDINGS = (
    *("love you", "have a nice day", "no offence", "just being honest", "lol jk", "xx", "❤️", "😊"),
    *("hope that helps", "take care", "thanks so much", "you're amazing", "best wishes friend"),
    *("with love", "have a wonderful day, you are lovely", "sending hugs", "peace and love"),
)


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
        self.teacher[_contradicted(labels, self.teacher) & self.ours, BULLYING] = np.nan

        trust = np.where(self.ours, TRUST_IN_OUR_LABELS, TRUST_IN_PUBLIC_LABELS)[:, None]
        taught = expit(self.teacher[:, : CATEGORY_COLUMNS.stop])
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
        self._endings = vocabulary.encode(KIND_ENDINGS)
        calm = [e.likely_harmless or e.label == 0 for e in self.examples] & (
            self.targets[:, 0] < 0.1
        )
        self._filler = [self._plain[row] for row in np.flatnonzero(calm) if self._plain[row]]
        self._kind_words = [
            ids
            for ids, example in zip(self._plain, self.examples, strict=True)
            if example.kind in ("compliment", "everyday")
        ]

    def draw(self, random_state: np.random.Generator) -> Lesson:
        """Every example as written; ours several more times, altered; some public ones too."""
        chance = random.Random(int(random_state.integers(2**32)))
        ours = np.flatnonzero(self.ours)
        # Attacks and harmless posts are altered alike, so that alteration itself means nothing.
        public = np.flatnonzero(~self.ours & (random_state.random(len(self.ours)) < 0.08))

        swapped = [swap_words(self._texts[row], chance) for row in ours]
        altered_rows = np.concatenate([ours, public])
        altered = [
            chance.choice(WORTH_TRAINING)(text, chance) if chance.random() < 0.5 else text
            for text in [*swapped, *(self._texts[row] for row in public)]
        ]
        swapped_ids = self._vocabulary.encode([swap_words(text, chance) for text in swapped])
        surrounded = [
            self._surround(ids, chance) if chance.random() < 0.6 else ids
            for ids in self._vocabulary.encode(altered)
        ]
        origin = np.concatenate([np.arange(len(self._plain)), ours, altered_rows])
        ids = [*self._plain, *swapped_ids, *surrounded]
        # The maintainer's attack may lie anywhere in a long text, so theirs are cut less.
        limits = np.where(self.ours[origin], 8 * self._window, self._window)
        return Lesson([row[:limit] for row, limit in zip(ids, limits, strict=True)], origin)

    def _surround(self, ids: list[int], chance: random.Random) -> list[int]:
        """The same message followed by kind words, or buried in a window of harmless text."""
        room = self._window - len(ids)
        if room <= 0 or not self._filler:
            return ids
        if chance.random() < 0.4:
            return (
                ids + chance.choice(chance.choice([self._endings, self._kind_words or [[]]]))[:room]
            )
        room = chance.choice((room, room, chance.randint(1, room)))
        filler: list[int] = []
        while len(filler) < 2 * room:
            filler += chance.choice(self._filler)
        before = chance.choice((0, room, chance.randint(0, room)))
        return filler[len(filler) - before :] + ids + filler[: room - before]


def _contradicted(labels: np.ndarray, logits: np.ndarray) -> np.ndarray:
    return np.abs(labels[:, 0] - expit(logits[:, BULLYING])) > 0.5
