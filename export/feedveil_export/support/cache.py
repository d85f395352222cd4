"""Results kept on disk, so that an interrupted run resumes where it stopped."""

import ast
import hashlib
import pickle
import uuid
from collections.abc import Callable, Sequence
from importlib import import_module
from itertools import compress
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from feedveil.files import replacing
from feedveil_export.support.folders import cache_folder
from feedveil_export.support.progress import steps

Result = TypeVar("Result")
CHUNK_TEXTS = 1000


def text_keys(texts: Sequence[str]) -> np.ndarray:
    """A 64-bit hash of each raw text."""
    digests = b"".join(hashlib.blake2b(text.encode(), digest_size=8).digest() for text in texts)
    return np.frombuffer(digests, "<u8")


def digest(*inputs: Any) -> str:
    """A name for these inputs."""
    sha = hashlib.sha256()
    for item in inputs:
        # A list goes in an element at a time: the text of a whole corpus would take gigabytes.
        for part in (len(item), *item) if isinstance(item, list) else (item,):
            sha.update(part.tobytes() if isinstance(part, np.ndarray) else f"{part!r},".encode())
    return sha.hexdigest()[:16]


def code_of(module: str) -> str:
    """A name for a module's code and for all of our code that it imports, however indirectly. A
    stage with this in its key is redone after any edit that could change its result."""
    trees: dict[Path, ast.Module] = {}
    waiting = [module]
    while waiting:
        file = _source_file(waiting.pop())
        if file and file not in trees:
            trees[file] = ast.parse(file.read_bytes())
            for node in ast.walk(trees[file]):
                if isinstance(node, ast.ImportFrom):
                    waiting += (f"{node.module}", *(f"{node.module}.{n.name}" for n in node.names))
                elif isinstance(node, ast.Import):
                    waiting += (name.name for name in node.names)
    return digest(sorted(map(ast.dump, trees.values())))


def _source_file(module: str) -> Path | None:
    package, *inside = module.split(".")
    if not package.startswith("feedveil"):
        return None
    path = Path(import_module(package).__path__[0], *inside)
    return next(filter(Path.is_file, (path / "__init__.py", path.with_suffix(".py"))), None)


def stage(name: str, key: str, compute: Callable[[], Result]) -> Result:
    """`compute()`, unless a run with the same key has already finished it."""
    path = cache_folder("stages") / f"{name}-{key}.pickle"
    if path.exists():
        return pickle.loads(path.read_bytes())
    result = compute()
    with replacing(path) as partial:
        partial.write_bytes(pickle.dumps(result))
    return result


def per_text(
    name: str,
    texts: Sequence[str],
    compute: Callable[[Sequence[str]], np.ndarray],
) -> np.ndarray:
    """One row a text, computing only those that no earlier call under this name has."""
    folder = cache_folder(name)

    def stored(part: str) -> list[np.ndarray]:
        return [np.load(chunk)[part] for chunk in sorted(folder.glob("*.npz"))]

    keys, known = text_keys(texts), stored("keys")
    is_new = ~np.isin(keys, np.concatenate(known)) if known else np.ones(len(keys), bool)
    # Texts of like length batch best.
    missing = sorted(set(compress(texts, is_new)), key=lambda t: (len(t), t))
    for start in steps(range(0, len(missing), CHUNK_TEXTS), f"{name}, {len(missing):,} texts"):
        new = missing[start : start + CHUNK_TEXTS]
        with replacing(folder / f"{uuid.uuid4().hex}.npz") as partial, partial.open("wb") as file:
            np.savez(file, keys=text_keys(new), rows=compute(new))
    return np.concatenate(stored("rows"))[find_keys(np.concatenate(stored("keys")), keys)[1]]


def find_keys(stored: np.ndarray, wanted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Which wanted keys are stored, and where each of those is."""
    if not len(stored):
        return np.zeros(len(wanted), bool), np.zeros(0, int)
    order = np.argsort(stored)
    places = order[np.searchsorted(stored[order], wanted).clip(max=len(stored) - 1)]
    found = stored[places] == wanted
    return found, places[found]
