"""From a trained student to a checked bundle."""

import hashlib
import json
import shutil
from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import UTC, datetime
from pathlib import Path

import numpy as np

from feedveil.bundle import FORMAT, MANIFEST, MODEL, TOKENIZER, Bundle, Manifest
from feedveil.errors import FeedveilError
from feedveil.scorer import Scorer
from feedveil.windows import Cuts
from feedveil_export.calibration import fit_blend, fit_length_penalty, set_thresholds
from feedveil_export.example import CATEGORIES, URGENT, Example
from feedveil_export.graph.fuse import fuse, quantised
from feedveil_export.graph.runner import GraphRunner
from feedveil_export.progress import say
from feedveil_export.student.model import Student

CARD = "README.md"
MAX_BUNDLE_BYTES = 6_000_000
# The most that a score may differ from scikit-learn's and PyTorch's, before and after quantising.
EXACT_TOLERANCE = 1e-4
QUANTISED_TOLERANCE = 0.15
CHECKED_TEXTS = 1000
# The texts from which the 8-bit ranges are set.
SAMPLE_TEXTS = 6000
# A long text that scores under this by its windows seldom hides an attack.
SENTENCE_FLOOR = 0.05


def build_bundle(student: Student, validation: Sequence[Example]) -> Bundle:
    recipe, encoder = student.recipe, student.vocabulary.encoder
    cuts = replace(student.cuts, sentence_floor=SENTENCE_FLOOR)

    def runner(model: bytes, cuts: Cuts = cuts) -> GraphRunner:
        return GraphRunner(model, encoder, cuts)

    samples = [example.text for example in validation[:: max(1, len(validation) // SAMPLE_TEXTS)]]
    say("Blending, calibrating and setting thresholds")
    unblended = runner(quantised(student, samples))
    student.blend = fit_blend(unblended.parts, validation)
    student.blend.length_penalty = fit_length_penalty(student.blend, unblended.blended, validation)
    exact = fuse(student)
    files = {
        MODEL: quantised(student, samples),
        TOKENIZER: student.vocabulary.tokenizer_json.encode(),
    }
    thresholds, urgent_threshold = set_thresholds(runner(files[MODEL]).scores, validation)

    hashes = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    manifest = Manifest(
        format=FORMAT,
        version=f"{datetime.now(UTC):%Y.%m.%d}-{hashes[MODEL][:8]}",
        files=hashes,
        categories=list(CATEGORIES),
        urgent=list(URGENT),
        thresholds=thresholds,
        urgent_threshold=urgent_threshold,
        **asdict(cuts),
        max_characters=recipe.max_characters,
    )
    bundle = Bundle(manifest, files[MODEL], files[TOKENIZER])

    texts = [example.text for example in validation[:: max(1, len(validation) // CHECKED_TEXTS)]]
    expected = student.scores(texts)
    found = runner(exact.SerializeToString(), student.cuts).scores(texts)
    _check("The graph", found, expected, EXACT_TOLERANCE)
    found = Scorer(replace(bundle, manifest=replace(manifest, sentence_floor=0))).score(texts)
    _check("The quantised bundle", found, expected, QUANTISED_TOLERANCE)
    size = len(bundle.model) + len(bundle.tokenizer) + len(_manifest_json(manifest))
    if size > MAX_BUNDLE_BYTES:
        raise FeedveilError(
            f"The bundle has {size:,} bytes, past the limit of {MAX_BUNDLE_BYTES:,}."
        )
    return bundle


def _check(what: str, scores: np.ndarray, expected: np.ndarray, tolerance: float) -> None:
    gap = float(np.abs(scores - expected).max())
    if not gap <= tolerance:
        raise FeedveilError(
            f"{what} differs from the trained models by {gap:.2g}, over {tolerance}."
        )
    say(f"{what} agrees with the trained models within {gap:.2g}")


def _manifest_json(manifest: Manifest) -> bytes:
    return json.dumps(asdict(manifest), indent=2).encode() + b"\n"


def write_bundle(bundle: Bundle, folder: Path, card: str) -> None:
    """Everything is written beside `folder` first, so a failure leaves the old bundle whole."""
    new, old = (folder.with_name(f".{folder.name}.{state}") for state in ("new", "old"))
    shutil.rmtree(new, ignore_errors=True)
    new.mkdir(parents=True)
    contents = {
        MODEL: bundle.model,
        TOKENIZER: bundle.tokenizer,
        MANIFEST: _manifest_json(bundle.manifest),
        CARD: card.encode(),
    }
    try:
        for name, content in contents.items():
            (new / name).write_bytes(content)
        if folder.exists():
            shutil.rmtree(old, ignore_errors=True)
            folder.rename(old)
        new.rename(folder)
    finally:
        if old.exists() and not folder.exists():
            old.rename(folder)
        for leftover in (new, old):
            shutil.rmtree(leftover, ignore_errors=True)


def check_replaceable(folder: Path) -> None:
    """Writing a bundle replaces its whole folder, so that must hold nothing else."""
    ours = {MODEL, TOKENIZER, MANIFEST, CARD}
    others = sorted(path.name for path in folder.glob("*") if path.name not in ours)
    if others or folder.is_file():
        raise FeedveilError(
            f"{folder} holds something other than a bundle. Choose an empty folder."
        )
