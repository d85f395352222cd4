"""GloVe (Pennington et al. 2014): vectors whose products give the log of co-occurrence counts."""

from collections.abc import Sequence

import numpy as np
import torch
from scipy import sparse

from feedveil_export.support.training import train
from feedveil_study.neural.training import SEED

BATCH_PAIRS = 16_384
FULL_WEIGHT_COUNT = 20


def cooccurrences(sentences: Sequence[list[int]], words: int, window: int) -> sparse.coo_array:
    """How often two words are near each other, each time counting as 1 / their distance."""
    ids = np.array([word for sentence in sentences for word in sentence], np.int32)
    owners = np.repeat(np.arange(len(sentences)), [len(sentence) for sentence in sentences])
    counts = sparse.csr_array((words, words), dtype=np.float32)
    for distance in range(1, window + 1):
        left = np.flatnonzero(owners[:-distance] == owners[distance:])
        weights = np.full(len(left), 1 / distance, np.float32)
        counts += sparse.csr_array((weights, (ids[left], ids[left + distance])), counts.shape)
    return (counts + counts.T).tocoo()


def glove(counts: sparse.coo_array, size: int, epochs: int, key: str) -> np.ndarray:
    torch.manual_seed(SEED)
    words = counts.shape[0]
    # A row for each word, then one for each word as context. The last column is the bias.
    table = torch.nn.Embedding.from_pretrained(0.02 * torch.randn(2 * words, size + 1), False)
    # Most pairs occur just once, and far apart: they cost time and teach nothing.
    kept = counts.data > 0.5
    pairs = torch.tensor(np.array([counts.row[kept], words + counts.col[kept]]), dtype=torch.long)
    together = torch.tensor(counts.data[kept])
    weights, targets = (together / FULL_WEIGHT_COUNT).clamp(max=1) ** 0.75, together.log()

    def batches(random_state: np.random.Generator, _: int) -> list[np.ndarray]:
        return np.array_split(
            random_state.permutation(len(together)), len(together) // BATCH_PAIRS + 20
        )

    def loss(rows: np.ndarray) -> torch.Tensor:
        word, bias = table(pairs[:, rows]).split(size, dim=2)
        guesses = (word[0] * word[1]).sum(1) + bias.sum((0, 2))
        return (weights[rows] * (guesses - targets[rows]) ** 2).mean()

    optimiser = torch.optim.AdamW(table.parameters(), 0.02, weight_decay=0.1, fused=True)
    train("GloVe", key, table, optimiser, batches, loss, epochs, SEED)
    return table.weight.detach()[:, :size].reshape(2, words, size).sum(0).numpy()
