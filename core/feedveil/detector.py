"""Verdicts: a bundle's scores, compared with its thresholds."""

import os
from collections.abc import Iterable
from dataclasses import dataclass

from feedveil.bundle import STRICTNESS, Manifest, load_bundle
from feedveil.errors import FeedveilError


@dataclass(slots=True)
class Verdict:
    flagged: bool
    score: float
    # None unless flagged.
    category: str | None
    urgent: bool
    scores: dict[str, float]


class Detector:
    """Works offline. One detector can serve many threads at once."""

    def __init__(
        self, bundle: str | os.PathLike[str] | None = None, strictness: str = "balanced"
    ) -> None:
        # Imported here so that `--help` and the server start without the runtime.
        from feedveil.scorer import Scorer

        if strictness not in STRICTNESS:
            raise FeedveilError(
                f"Strictness is one of {', '.join(STRICTNESS)}, not {strictness!r}."
            )
        self._scorer = Scorer(load_bundle(bundle))
        self.manifest = self._scorer.manifest
        self.strictness = strictness

    def predict(self, texts: Iterable[str]) -> list[Verdict]:
        """A verdict for each text, in order."""
        if isinstance(texts, str | bytes):
            raise TypeError("predict takes a list of texts. For one, call predict([text]).")
        texts = list(texts)
        limit = self.manifest.max_characters
        for number, text in enumerate(texts, 1):
            if not isinstance(text, str):
                raise TypeError(f"Text {number} is {type(text).__name__}, not str.")
            if len(text) > limit:
                raise too_long(f"Text {number}", text, limit)
        return decide(self._scorer.score(texts).tolist(), self.manifest, self.strictness)


def too_long(where: str, text: str, limit: int) -> FeedveilError:
    return FeedveilError(f"{where} has {len(text):,} characters, and the limit is {limit:,}.")


def decide(rows: list[list[float]], manifest: Manifest, strictness: str) -> list[Verdict]:
    threshold = manifest.thresholds[strictness]
    verdicts = []
    for score, *by_category in rows:
        scores = dict(zip(manifest.categories, by_category, strict=True))
        if score < threshold:
            verdicts.append(Verdict(False, score, None, False, scores))
            continue
        category = max(manifest.urgent, key=scores.__getitem__)
        urgent = scores[category] >= manifest.urgent_threshold
        if not urgent:
            others = (name for name in scores if name not in manifest.urgent)
            category = max(others, key=scores.__getitem__)
        verdicts.append(Verdict(True, score, category, urgent, scores))
    return verdicts
