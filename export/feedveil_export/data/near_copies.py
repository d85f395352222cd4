"""Finding copies of held-out texts, even with a word changed or another group named."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
from scipy import sparse

from feedveil_export.data.groups import GROUP_WORDS

# The share of words that two texts have in common, from which they are near copies.
NEAR_COPY = 0.75
_AT_A_TIME = 4000


def near_copies(texts: Sequence[str], held_out: Iterable[str]) -> np.ndarray:
    """Which of the texts are near copies of one that is held out. All are normalised words."""
    held = list({frozenset(_words(text)) for text in held_out})
    counts = Counter(chain.from_iterable(held))
    rarest_first = {word: column for column, (word, _) in enumerate(counts.most_common()[::-1])}
    held_all, held_rare, held_sizes = _matrices(held, rarest_first)
    holders = held_rare.T.tocsr()

    found = np.zeros(len(texts), bool)
    for start in range(0, len(texts) if counts else 0, _AT_A_TIME):
        every, rare, sizes = _matrices(
            [*map(_words, texts[start : start + _AT_A_TIME])], rarest_first
        )
        rows, others = (rare @ holders).tocoo().coords
        needed = NEAR_COPY * (sizes[rows] + held_sizes[others]) / (1 + NEAR_COPY) - 1e-9
        possible = needed <= np.minimum(np.diff(every.indptr)[rows], held_sizes[others])
        rows, others = rows[possible], others[possible]
        shared = every[rows].multiply(held_all[others]).sum(axis=1)
        found[start + rows[shared >= needed[possible]]] = True
    return found


def _words(text: str) -> set[str]:
    words = set(text.split()) - {"people"}
    return words if words.isdisjoint(GROUP_WORDS) else words - GROUP_WORDS | {"GROUP"}


def _matrices(
    texts: Sequence[set[str] | frozenset[str]], columns: dict[str, int]
) -> tuple[sparse.csr_array, sparse.csr_array, np.ndarray]:
    """Each text's known words, its rarest few, and its count of words. Two near copies must share
    one of their rarest (prefix filtering), and an unknown word is the rarest of all."""
    known = [sorted(columns[word] for word in words if word in columns) for words in texts]
    sizes = np.array([len(words) for words in texts], int)
    commonest = np.maximum(np.ceil(NEAR_COPY * sizes).astype(int) - 1, 0).tolist()
    rare = [
        row[: max(len(row) - skipped, 0)] for row, skipped in zip(known, commonest, strict=True)
    ]

    def matrix(rows: list[list[int]]) -> sparse.csr_array:
        places = np.fromiter(chain.from_iterable(rows), np.int32)
        bounds = np.cumsum([0, *map(len, rows)], dtype=np.int32)
        return sparse.csr_array(
            (np.ones(len(places), bool), places, bounds), (len(rows), len(columns))
        )

    return matrix(known), matrix(rare), sizes
