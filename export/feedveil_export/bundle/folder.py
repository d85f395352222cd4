"""Writing a bundle's folder, whole or not at all."""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

from feedveil.bundle import MANIFEST, MODEL, SECOND_LOOK, TOKENIZER, Bundle
from feedveil.errors import FeedveilError

CARD = "README.md"


def write_bundle(bundle: Bundle, folder: Path, card: str) -> None:
    """Everything is written beside `folder` first, so a failure leaves the old bundle whole."""
    new, old = (folder.with_name(f".{folder.name}.{state}") for state in ("new", "old"))
    shutil.rmtree(new, ignore_errors=True)
    new.mkdir(parents=True)
    manifest = json.dumps(asdict(bundle.manifest), indent=2).encode() + b"\n"
    contents = bundle.files | {MANIFEST: manifest, CARD: card.encode()}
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
    ours = {MODEL, SECOND_LOOK, TOKENIZER, MANIFEST, CARD}
    others = sorted(path.name for path in folder.glob("*") if path.name not in ours)
    if others or folder.is_file():
        raise FeedveilError(
            f"{folder} holds something other than a bundle. Choose an empty folder."
        )
