"""Training and reading a classifying network, in batches of texts of one length."""

from collections.abc import Callable

import numpy as np
import torch
from torch.nn import functional

from feedveil_export.support.batching import batches_by_length
from feedveil_export.support.training import fast_arithmetic, train

BATCH_ROWS = 32
SEED = 0
# From the numbers of some rows of one length, to a network's output for them.
Forward = Callable[[np.ndarray], torch.Tensor]


def fit_network(
    name: str,
    key: str,
    network: torch.nn.Module,
    optimiser: torch.optim.Optimizer,
    forward: Forward,
    lengths: np.ndarray,
    labels: np.ndarray,
    epochs: int,
    chances: np.ndarray | float = 1.0,
) -> None:
    """`chances` gives each row's chance of being used in an epoch."""
    targets = torch.tensor(labels, dtype=torch.long)

    def batches(random_state: np.random.Generator, _: int) -> list[np.ndarray]:
        used = lengths * (random_state.random(len(lengths)) < chances)
        return batches_by_length(used, int(lengths.max()) * BATCH_ROWS, BATCH_ROWS, random_state)

    def loss(rows: np.ndarray) -> torch.Tensor:
        # Not the mean, or the few rows of a rare length would each count for more.
        total = functional.cross_entropy(forward(rows).float(), targets[rows], reduction="sum")
        return total / BATCH_ROWS

    train(name, key, network, optimiser, batches, loss, epochs, SEED)


@torch.inference_mode()
def outputs(forward: Forward, lengths: np.ndarray) -> torch.Tensor:
    """For every row, in order. No length may be 0."""
    batches = batches_by_length(lengths, max_tokens=2048)
    with fast_arithmetic():
        found = torch.cat([forward(rows).float() for rows in batches])
    return found[np.argsort(np.concatenate(batches))]
