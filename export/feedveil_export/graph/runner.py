"""Running a graph that is not in a bundle yet, or looking inside one that is."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from scipy.special import expit, logit

from feedveil.encoder import Encoder
from feedveil.scorer import open_session
from feedveil.windows import Cuts, score_windows
from feedveil_export.example import CATEGORIES
from feedveil_export.graph.fuse import PARTS
from feedveil_export.student.model import PART_COUNT, Blend

# Windows are combined as scores from 0 to 1. This keeps any margin clear of both ends.
_SQUASH = 20


class GraphRunner:
    def __init__(self, model: bytes, encoder: Encoder, cuts: Cuts) -> None:
        self._session = open_session(model)
        self._encoder = encoder
        self._cuts = cuts

    def scores(self, texts: Sequence[str]) -> np.ndarray:
        run = partial(self._output, "scores")
        return score_windows(run, self._encoder.encode(texts), self._cuts, 1 + len(CATEGORIES))

    def blended(self, blend: Blend, texts: Sequence[str]) -> np.ndarray:
        """The bullying scores that the graph would give with this blend."""

        def run(ids: np.ndarray, text_length: np.ndarray) -> np.ndarray:
            parts = self._output(PARTS, ids, text_length)
            return blend.score(parts, text_length[:, 0] / self._cuts.window)[:, None]

        return score_windows(run, self._encoder.encode(texts), self._cuts, 1)[:, 0]

    def parts(self, texts: Sequence[str]) -> np.ndarray:
        """The CNN's two logits and the ensemble's three margins, each at its highest window."""

        def run(ids: np.ndarray, text_length: np.ndarray) -> np.ndarray:
            return expit(self._output(PARTS, ids, text_length) / _SQUASH)

        windows_only = Cuts(self._cuts.window, self._cuts.stride)
        squashed = score_windows(run, self._encoder.encode(texts), windows_only, PART_COUNT)
        return _SQUASH * logit(squashed.clip(0.1, 0.99))

    def _output(self, name: str, ids: np.ndarray, text_length: np.ndarray) -> np.ndarray:
        return self._session.run([name], {"ids": ids, "text_length": text_length})[0]
