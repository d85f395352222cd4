"""Reading a model bundle, and refusing a damaged one. docs/bundle.md has the format."""

import hashlib
import json
import os
from dataclasses import dataclass
from pathlib import Path

from feedveil.errors import FeedveilError

FORMAT = 1
STRICTNESS = ("relaxed", "balanced", "strict")
MANIFEST, MODEL, TOKENIZER = "manifest.json", "model.onnx", "tokenizer.json"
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
    window: int
    stride: int
    sentence_ends: list[int]
    sentence_floor: float
    max_characters: int

    def __post_init__(self) -> None:
        thresholds = [*(self.thresholds[name] for name in STRICTNESS), self.urgent_threshold]
        sizes = (self.window, self.stride, self.max_characters)
        sound = {
            "format": self.format == FORMAT,
            "version": isinstance(self.version, str) and self.version != "",
            "files": all(isinstance(self.files[name], str) for name in (MODEL, TOKENIZER)),
            "categories": set() < set(self.urgent) < set(self.categories),
            "thresholds": all(0 < threshold <= 1 for threshold in thresholds),
            "sizes": all(type(size) is int and size > 0 for size in sizes)
            and self.stride <= self.window,
            "sentences": isinstance(self.sentence_ends, list)
            and all(type(end) is int and 0 <= end < 2**20 for end in self.sentence_ends)
            and 0 <= self.sentence_floor <= 1,
        }
        for name, holds in sound.items():
            if not holds:
                raise ValueError(f"impossible {name}")


@dataclass(frozen=True)
class Bundle:
    manifest: Manifest
    model: bytes
    tokenizer: bytes


def load_bundle(folder: str | os.PathLike[str] | None = None) -> Bundle:
    folder = SHIPPED_BUNDLE if folder is None else Path(folder)
    manifest = _read_manifest(folder)
    contents = {name: _read(folder, name) for name in (MODEL, TOKENIZER)}
    for name, content in contents.items():
        if hashlib.sha256(content).hexdigest() != manifest.files[name]:
            raise _damaged(folder, f"{name} does not match its SHA-256")
    return Bundle(manifest, contents[MODEL], contents[TOKENIZER])


def _read_manifest(folder: Path) -> Manifest:
    try:
        fields = json.loads(_read(folder, MANIFEST))
        if fields["format"] > FORMAT:
            raise FeedveilError(
                f"The model bundle in {folder} is too new: it has format {fields['format']}, "
                f"and this Feedveil reads format {FORMAT}. Upgrade Feedveil."
            )
        return Manifest(**{name: fields[name] for name in Manifest.__annotations__})
    except KeyError as error:
        raise _damaged(folder, f"{MANIFEST} lacks {error}") from error
    except (ValueError, TypeError, RecursionError) as error:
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
