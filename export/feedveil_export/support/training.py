"""The one training loop, for every PyTorch model here. It resumes from its last whole epoch."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, TypeVar

import numpy as np
import torch
from torch.nn import functional

from feedveil.files import replacing
from feedveil_export.support.folders import cache_folder
from feedveil_export.support.progress import say, steps

Batch = TypeVar("Batch")
WARM_UP = 0.05

# oneDNN compiles a kernel for each batch shape, and by default keeps too few of them.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "16384")


def fast_arithmetic() -> AbstractContextManager[Any]:
    """bfloat16, on the processors where it is faster."""
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())


def known_loss(logits: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
    """Cross-entropy for each row, summed over the columns whose target is not NaN."""
    losses = functional.binary_cross_entropy_with_logits(
        logits.float(), targets.nan_to_num(), weight=(~targets.isnan()).float(), reduction="none"
    )
    return losses if losses.dim() == 1 else losses.sum(1)


@contextmanager
def _flushing_denormals() -> Iterator[None]:
    """They are slow. The setting reaches all of the thread's arithmetic, so it is put back."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


@_flushing_denormals()
def train(
    name: str,
    key: str,
    model: torch.nn.Module,
    optimiser: torch.optim.Optimizer,
    batches: Callable[[np.random.Generator, int], Sequence[Batch]],
    loss: Callable[[Batch], torch.Tensor],
    epochs: int,
    seed: int,
) -> None:
    """`key` must change with anything that changes the result."""
    checkpoint = cache_folder("stages") / f"{name}-{key}.pt"
    peaks = [group["lr"] for group in optimiser.param_groups]
    done = 0
    if checkpoint.exists():
        done, weights, moments = torch.load(checkpoint)
        model.load_state_dict(weights)
        optimiser.load_state_dict(moments)
    model.train()
    for epoch in range(done, epochs):
        # Seeded by the epoch, so that a resumed run ends where an unbroken one does.
        torch.manual_seed(seed * 1000 + epoch)
        shuffled = batches(np.random.default_rng([seed, epoch]), epoch)
        total = 0.0
        for step, batch in enumerate(steps(shuffled, f"{name}, epoch {epoch + 1} of {epochs}")):
            through = (epoch + (step + 0.5) / len(shuffled)) / epochs
            for group, peak in zip(optimiser.param_groups, peaks, strict=True):
                group["lr"] = peak * min(through / WARM_UP, (1 - through) / (1 - WARM_UP))
            with fast_arithmetic():
                value = loss(batch)
            value.backward()
            optimiser.step()
            optimiser.zero_grad()
            total += value.item()
        say(f"{name}, epoch {epoch + 1} of {epochs}: loss {total / len(shuffled):.4f}")
        with replacing(checkpoint) as partial:
            torch.save((epoch + 1, model.state_dict(), optimiser.state_dict()), partial)
    model.eval()
