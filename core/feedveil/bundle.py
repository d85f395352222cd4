"""Reading a model bundle, and refusing a damaged one. docs/bundle.md has the format."""

import hashlib
import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from feedveil.errors import FeedveilError

FORMAT = 2
STRICTNESS = ("relaxed", "balanced", "strict")
MANIFEST, MODEL, TOKENIZER = "manifest.json", "model.onnx", "tokenizer.json"
SECOND_LOOK = "second_look.onnx"
SHIPPED_BUNDLE = Path(__file__).with_name("model")
MAX_FILE_BYTES = 64_000_000


@dataclass(frozen=True)
class Manifest:
    format: int
    version: str
    files: dict[str, str]
    categories: list[str]
    urgent: list[str]
    thresholds: dict[str, float]
    urgent_threshold: float
    fast_thresholds: dict[str, float]
    fast_urgent_threshold: float
    sensitive_threshold: float
    second_look_from: float
    window: int
    stride: int
    line_breaks: list[int]
    sentence_ends: list[int]
    fillers: list[int]
    sentence_floor: float
    max_characters: int

    def __post_init__(self) -> None:
        thresholds = [
            *(
                both[name]
                for both in (self.thresholds, self.fast_thresholds)
                for name in STRICTNESS
            ),
            *(self.urgent_threshold, self.fast_urgent_threshold),
            *(self.sensitive_threshold, self.second_look_from),
        ]
        sizes = (self.window, self.stride, self.max_characters)
        tokens = (self.line_breaks, self.sentence_ends, self.fillers)
        sound = {
            "format": self.format in range(1, FORMAT + 1),
            "version": isinstance(self.version, str) and self.version != "",
            "files": {MODEL, TOKENIZER} <= self.files.keys() <= {MODEL, TOKENIZER, SECOND_LOOK},
            "categories": set() < set(self.urgent) < set(self.categories),
            "thresholds": all(0 < threshold <= 1 for threshold in thresholds),
            "sizes": all(type(size) is int and size > 0 for size in sizes)
            and self.stride <= self.window,
            "tokens": all(isinstance(ids, list) for ids in tokens)
            and all(type(token) is int and 0 <= token < 2**20 for ids in tokens for token in ids),
            "sentence_floor": 0 <= self.sentence_floor <= 1,
        }
        for name, holds in sound.items():
            if not holds:
                raise ValueError(f"impossible {name}")

    def limits(self, strictness: str, fast: bool) -> tuple[float, float]:
        """The scores from which a text is flagged, and urgent."""
        if fast:
            return self.fast_thresholds[strictness], self.fast_urgent_threshold
        return self.thresholds[strictness], self.urgent_threshold


@dataclass(frozen=True)
class Bundle:
    manifest: Manifest
    # Those that the manifest lists, by name.
    files: dict[str, bytes]


def load_bundle(folder: str | os.PathLike[str] | None = None) -> Bundle:
    folder = SHIPPED_BUNDLE if folder is None else Path(folder)
    manifest = _read_manifest(folder)
    files = {name: _read(folder, name) for name in manifest.files}
    for name, content in files.items():
        if hashlib.sha256(content).hexdigest() != manifest.files[name]:
            raise _damaged(folder, f"{name} does not match its SHA-256")
    return Bundle(manifest, files)


def _from_format_1(fields: dict[str, Any]) -> dict[str, Any]:
    """It has one stage, and only its categories say what is sensitive."""
    return fields | {
        "fast_thresholds": fields["thresholds"],
        "fast_urgent_threshold": fields["urgent_threshold"],
        "sensitive_threshold": 0.05,
        "second_look_from": 1,
        "line_breaks": [],
        "fillers": [],
    }


def _read_manifest(folder: Path) -> Manifest:
    try:
        fields = json.loads(_read(folder, MANIFEST))
        if fields["format"] > FORMAT:
            raise FeedveilError(
                f"The model bundle in {folder} is too new: it has format {fields['format']}, "
                f"and this Feedveil reads format {FORMAT}. Upgrade Feedveil."
            )
        if fields["format"] == 1:
            fields = _from_format_1(fields)
        return Manifest(**{name: fields[name] for name in Manifest.__annotations__})
    except KeyError as error:
        raise _damaged(folder, f"{MANIFEST} lacks {error}") from error
    except (AttributeError, ValueError, TypeError, RecursionError) as error:
        raise _damaged(folder, f"{MANIFEST} is not valid ({error})") from error


def _read(folder: Path, name: str) -> bytes:
    try:
        with (folder / name).open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise _damaged(folder, f"{name} cannot be read ({error.strerror})") from error
    if len(content) > MAX_FILE_BYTES:
        raise _damaged(folder, f"{name} is over {MAX_FILE_BYTES:,} bytes")
    return content


def _damaged(folder: Path, cause: str) -> FeedveilError:
    return FeedveilError(f"The model bundle in {folder} is damaged: {cause}.")
