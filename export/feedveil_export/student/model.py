"""The trained parts together: the reference that the ONNX graph is checked against."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.special import expit

from feedveil.windows import Cuts, score_windows
from feedveil_export.example import CATEGORIES
from feedveil_export.recipe import Recipe
from feedveil_export.student.cnn import HOSTILITY, Cnn
from feedveil_export.student.ensemble import NgramEnsemble
from feedveil_export.teacher.scores import BULLYING, CATEGORY_COLUMNS
from feedveil_export.tokenizer.vocabulary import Vocabulary

# The parts: the CNN's logits of bullying and of hostility, then the ensemble's three margins.
PART_COUNT = 5
CNN_PARTS, MARGIN_PARTS = slice(2), slice(2, None)
# Of the two opinions in a score. The first knows bullying as we define it, however mild its words.
# The second ranks real posts as their annotators did. One logit for both did each job worse.
SHARES = np.array([0.45, 0.55])
SENTENCE_ENDS = (".", "!", "?")


@dataclass
class Blend:
    # From the parts to the two opinions' logits.
    weights: np.ndarray = field(default_factory=lambda: np.eye(PART_COUNT, 2))
    intercepts: np.ndarray = field(default_factory=lambda: np.zeros(2))
    # A long text has more windows, and so more chances of a false alarm.
    length_penalty: float = 0.0

    def score(self, parts: np.ndarray, windows: np.ndarray) -> np.ndarray:
        """`windows` is the length of each part's whole text, in windows."""
        penalty = self.length_penalty * np.log(np.maximum(windows, 1))
        return expit(parts @ self.weights + self.intercepts - penalty[:, None]) @ SHARES


@dataclass
class Student:
    recipe: Recipe
    vocabulary: Vocabulary
    ensemble: NgramEnsemble
    cnn: Cnn
    blend: Blend = field(default_factory=Blend)

    @property
    def cuts(self) -> Cuts:
        """With no floor, which would turn a small gap in one score into a large one."""
        ends = [ids[0] for ids in self.vocabulary.encoder.encode(SENTENCE_ENDS)]
        return Cuts(self.recipe.window, self.recipe.stride, ends)

    def scores(self, texts: Sequence[str]) -> np.ndarray:
        encoded = self.vocabulary.encoder.encode(texts)
        return score_windows(self._scores, encoded, self.cuts, 1 + len(CATEGORIES))

    def _scores(self, tokens: np.ndarray, text_length: np.ndarray) -> np.ndarray:
        ids = self.vocabulary.canonical[tokens]
        logits = self.cnn.logits(ids)
        parts = np.hstack([logits[:, [BULLYING, HOSTILITY]], self.ensemble.transform(ids)])
        score = self.blend.score(parts, text_length[:, 0] / self.recipe.window)[:, None]
        return np.hstack([score, score * expit(logits[:, CATEGORY_COLUMNS])])
