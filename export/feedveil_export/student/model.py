"""The trained parts together: the reference that the ONNX graph is checked against."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.special import expit

from feedveil.windows import score_windows
from feedveil_export.example import CATEGORIES
from feedveil_export.recipe import Recipe
from feedveil_export.student.cnn import Cnn
from feedveil_export.student.ensemble import NgramEnsemble
from feedveil_export.tokenizer.vocabulary import Vocabulary


def blend_inputs(parts: np.ndarray, windows: np.ndarray) -> np.ndarray:
    """The CNN's logit, the ensemble's three margins, and how full the window is.

    TF-IDF averages over a text, so padding an attack dilutes it. The margins therefore fade out
    as the window fills.
    """
    fill = np.minimum(windows, 1)
    return np.hstack([parts[:, :1], parts[:, 1:] * (1 - fill), fill])


@dataclass
class Blend:
    # One for each of `blend_inputs`.
    weights: np.ndarray = field(default_factory=lambda: np.array([1.0, 0, 0, 0, 0]))
    intercept: float = 0.0
    # A long text has more windows, and so more chances of a false alarm.
    length_penalty: float = 0.0


@dataclass
class Student:
    recipe: Recipe
    vocabulary: Vocabulary
    ensemble: NgramEnsemble
    cnn: Cnn
    blend: Blend = field(default_factory=Blend)

    def scores(self, texts: Sequence[str]) -> np.ndarray:
        encoded = self.vocabulary.encode(texts)
        window, stride = self.recipe.window, self.recipe.stride
        return score_windows(self._scores, encoded, window, stride, 1 + len(CATEGORIES))

    def _scores(self, ids: np.ndarray, text_length: np.ndarray) -> np.ndarray:
        logits = self.cnn.logits(ids)
        parts = np.column_stack([logits[:, 0], self.ensemble.transform(ids)])
        windows = text_length / self.recipe.window
        blended = blend_inputs(parts, windows) @ self.blend.weights[:, None] + self.blend.intercept
        penalty = self.blend.length_penalty * np.log(np.maximum(windows, 1))
        score = expit(blended - penalty)
        return np.hstack([score, score * expit(logits[:, 1:])])
