"""Verdicts: a bundle's scores, compared with its thresholds."""

import os
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import repeat
from pathlib import Path
from typing import TYPE_CHECKING, Any

from feedveil import contract
from feedveil.bundle import STRICTNESS, Bundle, load_bundle
from feedveil.conversation import joined, telling_runs
from feedveil.errors import FeedveilError
from feedveil.language import is_foreign
from feedveil.message import Assessment, Unchecked

if TYPE_CHECKING:
    from numpy import ndarray

_BELOW_GRAVE = 0.9
# A narrowly flagged text with this many spaces is checked for its language, unless its words look
# more English than this.
_SPACES_TO_TELL, _SURELY_ENGLISH = 4, -6


@dataclass(slots=True)
class Verdict:
    flagged: bool
    score: float
    # The kind that scores highest. None unless flagged.
    category: str | None
    # Sure enough of a threat, blackmail or urging of self-harm to alarm a parent.
    urgent: bool
    scores: dict[str, float]
    # It may be sexual, reveal who the person is, or hold a secret.
    sensitive: bool = False
    # Why the model could not judge it.
    unchecked: Unchecked | None = None

    def as_assessment(self, model: str) -> Assessment:
        answers = (self.category, self.urgent, self.sensitive, self.unchecked)
        return Assessment(self.score, self.scores, *answers, model)


class Detector:
    """Works offline. One detector can serve many threads at once."""

    def __init__(
        self,
        bundle: str | os.PathLike[str] | Bundle | None = None,
        strictness: str = "balanced",
        fast: bool = False,
    ) -> None:
        """`fast` leaves out the second look."""
        # Imported here so that `--help` and the server start without the runtime.
        from feedveil.scorer import Scorer

        if strictness not in STRICTNESS:
            raise FeedveilError(
                f"Strictness is one of {', '.join(STRICTNESS)}, not {strictness!r}."
            )
        self._source = bundle if isinstance(bundle, Bundle | None) else Path(bundle).absolute()
        self._scorer = Scorer(bundle if isinstance(bundle, Bundle) else load_bundle(bundle), fast)
        self.manifest = self._scorer.manifest
        self.strictness = strictness
        self.fast = fast

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._source, self.strictness, self.fast)

    def predict(self, texts: Iterable[str]) -> list[Verdict]:
        """A verdict for each text, in order."""
        if isinstance(texts, str | bytes):
            raise TypeError("predict takes a list of texts. For one, call predict([text]).")
        texts = self._checked(texts)
        return self._decide(texts, self._scorer.score(texts))

    def predict_conversation(self, messages: Iterable[tuple[Hashable, str]]) -> list[Verdict]:
        """A verdict for each (sender, text), in order. Where one sender's consecutive messages
        together make an attack, each of them gets its verdict. A sender of None joins nobody."""
        pairs = list(messages)
        for number, pair in enumerate(pairs, 1):
            if not isinstance(pair, tuple | list) or len(pair) != 2:
                raise TypeError(f"Message {number} is not a pair of a sender and a text.")
        texts = self._checked(text for _, text in pairs)
        threshold = self.manifest.limits(self.strictness, self.fast)[0]
        floor = threshold if self.fast else min(threshold, self.manifest.second_look_from)
        runs = telling_runs([sender for sender, _ in pairs], texts, self._signs, floor)
        scores = self._scorer.score([*texts, *(joined(texts, run) for run in runs)])
        # All but the mark of another language, which is each message's own.
        judged = slice(2 + len(self.manifest.categories))
        for run, together in zip(runs, scores[len(texts) :, judged], strict=True):
            if together[0] >= threshold:
                members = scores[run.start : run.stop, judged]
                members.clip(min=together, out=members)
        return self._decide(texts, scores[: len(texts)])

    def _signs(self, texts: Sequence[str]) -> "ndarray":
        scores = self._scorer.score(texts, first_only=True)
        scores[:, 1] = scores[:, self._scorer.stages.grave_columns].max(axis=1)
        return scores[:, :2]

    def _checked(self, given: Iterable[str]) -> list[str]:
        texts, limit = list(given), self.manifest.max_characters
        for number, text in enumerate(texts, 1):
            if not isinstance(text, str):
                raise TypeError(f"Text {number} is {type(text).__name__}, not str.")
            if len(text) > limit:
                raise too_long(f"Text {number}", text, limit)
        return texts

    def _decide(self, texts: Sequence[str], rows: "ndarray") -> list[Verdict]:
        manifest = self.manifest
        names, count = manifest.categories, len(manifest.categories)
        limits = manifest.limits(self.strictness, self.fast)
        # Other languages share words with English, such as the German "die".
        surest = manifest.limits("relaxed", self.fast)
        sensitive_from = manifest.sensitive_threshold
        lowest = min(limits[0], sensitive_from)
        # By columns, since a list for each row would keep the garbage collector busy.
        overall, *columns = rows[:, : 3 + count].T.tolist()
        # Format 1 lacks these two.
        privacies, foreignnesses = columns[count:] or (repeat(0), repeat(0))
        by_kind = map(dict, map(zip, repeat(names), zip(*columns[:count], strict=True)))
        verdicts = []
        for text, score, scores, privacy, foreignness in zip(
            texts, overall, by_kind, privacies, foreignnesses, strict=False
        ):
            verdict = Verdict(False, score, None, False, scores)
            verdicts.append(verdict)
            if score < lowest and privacy < sensitive_from and foreignness <= 0:
                continue
            is_narrow = limits[0] <= score < surest[0] and text.count(" ") >= _SPACES_TO_TELL
            if foreignness > (_SURELY_ENGLISH if is_narrow else 0) and is_foreign(text):
                verdict.unchecked = "language"
            _judge(verdict, manifest.urgent, *(surest if verdict.unchecked else limits))
            private = (scores.get(name, 0) for name in contract.SENSITIVE)
            verdict.sensitive = (
                max(privacy, *private) >= sensitive_from
                or verdict.category in contract.SENSITIVE
                or verdict.unchecked is not None
            )
        return verdicts


def _judge(verdict: Verdict, grave: Sequence[str], threshold: float, urgent_from: float) -> None:
    if verdict.score < threshold:
        return
    scores = verdict.scores
    gravity = max(map(scores.__getitem__, grave))
    # A text that probably threatens is a threat, however surely it also insults.
    if gravity >= verdict.score / 2:
        for name in scores.keys() - grave:
            scores[name] = min(scores[name], _BELOW_GRAVE * gravity)
    verdict.flagged, verdict.category = True, max(scores, key=scores.__getitem__)
    verdict.urgent = gravity >= urgent_from


def too_long(where: str, text: str, limit: int) -> FeedveilError:
    return FeedveilError(f"{where} has {len(text):,} characters, and the limit is {limit:,}.")
