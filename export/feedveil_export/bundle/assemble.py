"""From a trained student to a checked bundle."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

import numpy as np

from feedveil.bundle import FORMAT, MODEL, SECOND_LOOK, STRICTNESS, TOKENIZER, Bundle, Manifest
from feedveil.errors import FeedveilError
from feedveil.packed import pack
from feedveil.scorer import Scorer
from feedveil.stages import run
from feedveil_export.bundle import calibration
from feedveil_export.bundle.blend import EXCESS, TERMS
from feedveil_export.bundle.graph.first_stage import exact_first_stage, first_stage
from feedveil_export.bundle.graph.second_look import input_ranges, second_look
from feedveil_export.bundle.word_signs import SENTENCE_ENDS, fillers
from feedveil_export.data.example import BULLYING, CATEGORIES, SENSITIVE, URGENT, Example
from feedveil_export.data.normaliser import LINE_BREAK
from feedveil_export.student.build import Student
from feedveil_export.support.progress import say

MAX_FIRST_STAGE_BYTES, MAX_BUNDLE_BYTES = 4_000_000, 24_000_000
# The most that a score may differ from scikit-learn's and PyTorch's, before and after quantising.
EXACT_TOLERANCE, QUANTISED_TOLERANCE = 1e-4, 0.2
# The texts from which the 8-bit ranges are set, and on which the graphs are checked.
SAMPLE_TEXTS = 2000
# A text that scores under this as a whole seldom hides an attack in one of its parts.
SENTENCE_FLOOR = 0.035
# Asking the child once too often costs a click, and once too seldom cannot be undone.
SENSITIVE_THRESHOLD = 0.05


def build_bundle(student: Student, validation: Sequence[Example]) -> Bundle:
    say("Blending the first stage and setting its thresholds")
    texts = [example.text for example in validation]
    openings = [ids[: student.recipe.window] or [1] for ids in student.vocabulary.encode(texts)]
    step = max(1, len(texts) // SAMPLE_TEXTS)
    samples = openings[::step]
    terms = run(lambda ids, _: _terms(student, ids), [*map(pack, openings)], np.zeros(len(texts)))
    blend = calibration.fit_blend(terms, validation)
    expected = blend.scores(terms[::step], np.zeros(len(samples)))

    exact = _bundle(student, exact_first_stage(student, blend))
    _check("The first stage", _first_rows(exact, student, samples), expected, EXACT_TOLERANCE)
    bundle = _bundle(student, first_stage(student, blend, samples))
    _check("Quantised, it", _first_rows(bundle, student, samples), expected, QUANTISED_TOLERANCE)
    _check_size(bundle, MAX_FIRST_STAGE_BYTES)

    scores = Scorer(bundle).score(texts)
    thresholds, urgent = calibration.set_thresholds(scores, validation)
    bundle = _amended(bundle, fast_thresholds=thresholds, fast_urgent_threshold=urgent)
    lowest = 0.0
    if student.second_look:
        say("Blending the second look and setting its thresholds")
        # Whatever is flagged has had a second look.
        lowest = calibration.second_look_from(scores, validation)
        doubtful = np.flatnonzero(scores[:, BULLYING] >= lowest).tolist()
        looked_at = [validation[row] for row in doubtful], [openings[row] for row in doubtful]
        bundle = _with_second_look(_amended(bundle, second_look_from=lowest), student, *looked_at)
        scores = Scorer(bundle).score(texts)
    thresholds, urgent = calibration.set_thresholds(scores, validation, lowest)
    _check_size(bundle, MAX_BUNDLE_BYTES)
    return _amended(bundle, thresholds=thresholds, urgent_threshold=urgent)


def _terms(student: Student, pieces: np.ndarray) -> np.ndarray:
    return np.hstack([student.cnn.logits(pieces.copy()), student.ensemble.transform(pieces)])


def _with_second_look(
    bundle: Bundle, student: Student, examples: Sequence[Example], openings: Sequence[list[int]]
) -> Bundle:
    model = student.second_look
    assert model
    first = _first_rows(bundle, student, openings)
    logits = run(lambda ids, _: model.logits(ids.copy()), [*map(pack, openings)], first)
    terms = np.hstack([first[:, TERMS], logits])
    blend = calibration.fit_blend(terms, examples)
    step = max(1, len(openings) // SAMPLE_TEXTS)
    graph = second_look(model, student.vocabulary, input_ranges(model, openings[::step]), blend)
    bundle = _with_files(bundle.manifest, bundle.files | {SECOND_LOOK: graph})
    second = Scorer(bundle).stages.second
    assert second
    found = run(second, _as_tokens(student, openings[::step]), first[::step])
    expected = blend.scores(terms[::step], first[::step, EXCESS])
    _check("The second look", found, expected, QUANTISED_TOLERANCE)
    return bundle


def _as_tokens(student: Student, texts: Sequence[list[int]]) -> list[str]:
    """From rows of pieces back to ids that a graph reads as those pieces."""
    token_of = {row: token for token, row in enumerate(student.vocabulary.canonical.tolist())}
    return [pack(map(token_of.__getitem__, pieces)) for pieces in texts]


def _first_rows(bundle: Bundle, student: Student, texts: Sequence[list[int]]) -> np.ndarray:
    lengths = np.ones((len(texts), 1), np.float32)
    return run(Scorer(bundle).stages.first, _as_tokens(student, texts), lengths)


def _bundle(student: Student, model: bytes) -> Bundle:
    """With no thresholds yet."""
    recipe, vocabulary, unset = student.recipe, student.vocabulary, dict.fromkeys(STRICTNESS, 1.0)
    files = {MODEL: model, TOKENIZER: vocabulary.tokenizer_json.encode()}
    manifest = Manifest(
        format=FORMAT,
        version="unset",
        files=dict.fromkeys(files, ""),
        categories=list(CATEGORIES),
        urgent=list(URGENT),
        thresholds=unset,
        urgent_threshold=1,
        fast_thresholds=unset,
        fast_urgent_threshold=1,
        sensitive_threshold=SENSITIVE_THRESHOLD,
        second_look_from=1,
        window=recipe.window,
        stride=recipe.stride,
        line_breaks=vocabulary.tokens_of([LINE_BREAK]),
        sentence_ends=vocabulary.tokens_of(SENTENCE_ENDS),
        fillers=vocabulary.tokens_of(fillers(vocabulary.pieces)),
        sentence_floor=SENTENCE_FLOOR,
        max_characters=recipe.max_characters,
    )
    return _with_files(manifest, files)


def _with_files(manifest: Manifest, files: dict[str, bytes]) -> Bundle:
    hashes = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    name = hashlib.sha256("".join(hashes.values()).encode()).hexdigest()[:8]
    version = f"{datetime.now(UTC):%Y.%m.%d}-{name}"
    return Bundle(replace(manifest, version=version, files=hashes), files)


def _amended(bundle: Bundle, **fields: Any) -> Bundle:
    return replace(bundle, manifest=replace(bundle.manifest, **fields))


def _check(what: str, scores: np.ndarray, expected: np.ndarray, tolerance: float) -> None:
    gaps = np.abs(scores[:, :SENSITIVE] - expected[:, :SENSITIVE])
    if not gaps.max() <= tolerance:
        raise FeedveilError(
            f"{what} differs from the trained models by {gaps.max():.2g}, over {tolerance}."
        )
    say(f"{what} agrees with the trained models within {gaps.max():.2g} (mean {gaps.mean():.1g})")


def _check_size(bundle: Bundle, limit: int) -> None:
    if (size := sum(map(len, bundle.files.values()))) > limit:
        raise FeedveilError(f"The bundle has {size:,} bytes, past the limit of {limit:,}.")
