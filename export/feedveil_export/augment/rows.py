"""All that a model may be shown, as token ids."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from feedveil_export.augment.rewrites import rewrites
from feedveil_export.data.example import OWN, Example, opening
from feedveil_export.support.batching import batches_by_length
from feedveil_export.support.cache import code_of, digest, stage
from feedveil_export.tokenizer.vocabulary import Vocabulary

# The maintainer's attack may lie anywhere in a long text, so theirs are cut less.
OWN_WINDOWS = 8
# How often a rewrite is shown, beside its original.
REWRITE_SHARE = 0.2
_CHUNK = 50_000


@dataclass
class Rows:
    """The examples come first, in their order, and then their rewrites."""

    # Every row's ids, end to end.
    tokens: np.ndarray
    lengths: np.ndarray
    # For each row, the number of its example.
    origins: np.ndarray

    def __post_init__(self) -> None:
        self.starts = np.cumsum(self.lengths) - self.lengths

    def ids(self, rows: np.ndarray) -> np.ndarray:
        """The rows must be of one length."""
        return self.tokens[self.starts[rows, None] + np.arange(self.lengths[rows[0]])]

    def epoch(
        self, showings: np.ndarray, max_tokens: int, max_rows: int, chance: np.random.Generator
    ) -> list[np.ndarray]:
        """Batches of rows. `showings` says how often, on average, to draw each example."""
        wanted = showings[self.origins]
        wanted[len(showings) :] *= REWRITE_SHARE
        shown = np.repeat(np.arange(len(wanted)), (wanted + chance.random(len(wanted))).astype(int))
        batches = batches_by_length(self.lengths[shown], max_tokens, max_rows, chance)
        return [shown[batch] for batch in batches]


def training_rows(examples: Sequence[Example], vocabulary: Vocabulary, window: int) -> Rows:
    key = digest(examples, vocabulary.tokenizer_json, window, code_of(__name__))
    return stage("rows", key, lambda: _encode(examples, vocabulary, window))


def _encode(examples: Sequence[Example], vocabulary: Vocabulary, window: int) -> Rows:
    originals = (e.text if e.source == OWN else opening(e.text) for e in examples)
    origins, texts = zip(*enumerate(originals), *rewrites(examples), strict=True)
    tokens = []
    lengths: list[int] = []
    for start in range(0, len(texts), _CHUNK):
        chunk = slice(start, start + _CHUNK)
        cut = [
            ids[: window * (OWN_WINDOWS if examples[origin].source == OWN else 1)]
            for ids, origin in zip(vocabulary.encode(texts[chunk]), origins[chunk], strict=True)
        ]
        tokens.append(np.fromiter(chain.from_iterable(cut), np.int32))
        lengths += map(len, cut)
    return Rows(np.concatenate(tokens), np.array(lengths), np.array(origins))
