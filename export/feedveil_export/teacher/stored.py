"""What `make teacher` leaves for `make export`, which then needs no slow training: the vocabulary,
the second look's weights, and the teacher's scores. Those are keyed by a hash, so the file holds
no message."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self
from zipfile import BadZipFile

import numpy as np
import torch

from feedveil.errors import FeedveilError
from feedveil.files import replacing
from feedveil_export.data.example import BULLYING, HOSTILITY, OUTPUTS
from feedveil_export.support.cache import find_keys, text_keys
from feedveil_export.teacher.transformer import Transformer
from feedveil_export.tokenizer.vocabulary import Vocabulary

STORED_TEACHER = Path(__file__).with_name("teacher.npz")
# Only the two that rank posts need fine steps.
_STEP = np.where(np.isin(np.arange(OUTPUTS), (BULLYING, HOSTILITY)), 0.1, 0.5).astype(np.float32)
_UNKNOWN = -128


def _keys(texts: Sequence[str]) -> np.ndarray:
    # 42 bits: with a million texts, one false match in four million look-ups.
    return text_keys(texts) >> np.uint64(22)


@dataclass
class TeacherScores:
    keys: np.ndarray
    steps: np.ndarray

    @classmethod
    def of(cls, texts: Sequence[str], logits: np.ndarray) -> Self:
        keys, first = np.unique(_keys(texts), return_index=True)
        steps = np.clip(np.round(logits[first] / _STEP), -127, 127)
        return cls(keys, np.nan_to_num(steps, nan=_UNKNOWN).astype(np.int8))

    def logits(self, texts: Sequence[str]) -> np.ndarray:
        """NaN where there is no stored score."""
        logits = np.full((len(texts), OUTPUTS), np.nan, np.float32)
        found, places = find_keys(self.keys, _keys(texts))
        steps = self.steps[places]
        logits[found] = np.where(steps == _UNKNOWN, np.nan, steps * _STEP)
        return logits


@dataclass
class Teacher:
    vocabulary: Vocabulary
    second_look: Transformer
    scores: TeacherScores

    def save(self, path: Path) -> None:
        words, model = self.vocabulary, self.second_look
        sizes = [*model.sizes, len(model.layers)]
        described = {"tokenizer": words.tokenizer_json, "pieces": words.pieces, "sizes": sizes}
        # Gaps pack better than keys, and columns better than rows.
        gaps = np.diff(self.scores.keys, prepend=np.uint64(0)).astype("<u8")[:, None].view(np.uint8)
        arrays: dict[str, Any] = {
            "description": np.frombuffer(json.dumps(described).encode(), np.uint8),
            "canonical": words.canonical,
            "key_gap_bytes": gaps.T.copy(),
            "columns": self.scores.steps.T.copy(),
        }
        for name, weight in model.state_dict().items():
            arrays[name], arrays[f"{name}.scale"] = as_bytes(weight.numpy())
        with replacing(path) as partial, partial.open("wb") as file:
            np.savez_compressed(file, **arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            with np.load(path) as stored:
                described = json.loads(stored["description"].tobytes())
                model = Transformer(*described["sizes"]).eval()
                weights = {n: stored[n] * stored[f"{n}.scale"] for n in model.state_dict()}
                model.load_state_dict({name: torch.tensor(w) for name, w in weights.items()})
                gaps = np.ascontiguousarray(stored["key_gap_bytes"].T).view("<u8")
                return cls(
                    Vocabulary(described["tokenizer"], described["pieces"], stored["canonical"]),
                    model,
                    TeacherScores(np.cumsum(gaps), stored["columns"].T),
                )
        except (BadZipFile, EOFError, KeyError, TypeError, ValueError) as error:
            raise FeedveilError(
                f"{path} is not a file that this version's `make teacher` wrote."
            ) from error


def as_bytes(weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A matrix as bytes, with a scale for each row. A vector is small enough as it is."""
    if weight.ndim == 1:
        return weight, np.ones(1, np.float32)
    scale = (np.abs(weight).max(axis=1, keepdims=True) / 127).clip(1e-9)
    return np.rint(weight / scale).astype(np.int8), scale
