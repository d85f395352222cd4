"""The teachers' scores, kept in the repository so that a rebuild needs no teacher.

They are keyed by a hash of the raw text, so the file holds no text.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from feedveil.errors import FeedveilError
from feedveil.files import replacing
from feedveil_export.cache import find_keys, text_keys
from feedveil_export.example import CATEGORIES

STORED_SCORES = Path(__file__).with_name("scores.npz")
# A row of logits: bullying, each category given bullying, then toxic-bert's six heads.
BULLYING = 0
CATEGORY_COLUMNS = slice(1, 1 + len(CATEGORIES))
TOXICITY_COLUMNS = slice(CATEGORY_COLUMNS.stop, CATEGORY_COLUMNS.stop + 6)
THREAT_HEAD = TOXICITY_COLUMNS.start + 3
COLUMNS = TOXICITY_COLUMNS.stop
# Only bullying needs fine steps.
_STEP = np.array([0.1] + [0.5] * len(CATEGORIES) + [1.0] * 6, np.float32)
_UNKNOWN = -128


def _keys(texts: Sequence[str]) -> np.ndarray:
    # 42 bits: with two million texts, one false match in two million look-ups.
    return text_keys(texts) >> np.uint64(22)


@dataclass
class TeacherScores:
    keys: np.ndarray
    steps: np.ndarray

    @classmethod
    def of(cls, texts: Sequence[str], logits: np.ndarray) -> "TeacherScores":
        keys, first = np.unique(_keys(texts), return_index=True)
        steps = np.clip(np.round(logits[first] / _STEP), -127, 127)
        return cls(keys, np.nan_to_num(steps, nan=_UNKNOWN).astype(np.int8))

    @classmethod
    def empty(cls) -> "TeacherScores":
        return cls.of([], np.empty((0, COLUMNS)))

    @classmethod
    def load(cls, path: Path) -> "TeacherScores":
        try:
            with np.load(path) as stored:
                gaps = np.ascontiguousarray(stored["key_gap_bytes"].T).view("<u8")
                return cls(np.cumsum(gaps), stored["columns"].T)
        except (BadZipFile, EOFError, KeyError, TypeError, ValueError) as error:
            raise FeedveilError(f"{path} is not a file that `make teacher` wrote.") from error

    def save(self, path: Path) -> None:
        # Gaps pack better than keys, and columns better than rows.
        gaps = np.diff(self.keys, prepend=np.uint64(0)).astype("<u8")[:, None].view(np.uint8)
        with replacing(path) as partial, partial.open("wb") as file:
            np.savez_compressed(file, key_gap_bytes=gaps.T.copy(), columns=self.steps.T.copy())

    def logits(self, texts: Sequence[str]) -> np.ndarray:
        """NaN where there is no stored score."""
        logits = np.full((len(texts), COLUMNS), np.nan, np.float32)
        found, places = find_keys(self.keys, _keys(texts))
        steps = self.steps[places]
        logits[found] = np.where(steps == _UNKNOWN, np.nan, steps * _STEP)
        return logits
