"""Fine-tuning the transformer on labels, while its lower exit learns from its highest."""

from collections.abc import Sequence

import numpy as np
import torch

from feedveil_export.augment.rows import Rows
from feedveil_export.data.example import (
    BULLYING,
    CATEGORY_COLUMNS,
    HOSTILITY,
    SENSITIVE,
    Example,
    is_rare_kind,
    label_matrix,
)
from feedveil_export.data.public import CONTRAST_SETS, SIX_SETS
from feedveil_export.data.written import WRITTEN
from feedveil_export.support.training import known_loss, train
from feedveil_export.teacher.transformer import Transformer

BATCH_TOKENS, BATCH_ROWS = 1280, 128
LEARNING_RATE = 2.8e-4
# Doubtful messages teach least, since another reading might grade them otherwise.
SHOWINGS_OF_GRADE = (0.75, 0.5, 0.9, 0.8)
# All their doubtful messages have been labelled, so nearly all the rest are harmless.
SIFTED_CHAT = ("twitch_2025", "nus_sms", "twitter_chains")


def teaching_labels(examples: Sequence[Example]) -> np.ndarray:
    """The six sets define abuse in their own ways, so they teach only the hostility output."""
    labels = label_matrix(examples)
    for row, example in enumerate(examples):
        if example.grade is None and example.source in SIX_SETS:
            labels[row, : CATEGORY_COLUMNS.stop] = np.nan
        elif example.label is None and (example.likely_harmless or example.source in SIFTED_CHAT):
            labels[row, BULLYING] = 0.05 if example.source in CONTRAST_SETS else 0.01
    return labels


def teaching_showings(example: Example) -> tuple[float, float]:
    """How often the earlier epochs draw it, and how often the last. Messages chosen for doubt
    need easy ones beside them, and the last epoch leans furthest towards real chat."""
    if example.grade is not None:
        showings = 1 if is_rare_kind(example) else SHOWINGS_OF_GRADE[example.grade]
        return showings, 0.9 if example.grade == 0 else showings
    if example.source == WRITTEN:
        return 0.25, 0.16
    if example.source in SIX_SETS:
        return (0.15, 0.15) if example.source == "gametox" else (0.6, 0.4)
    if example.source in CONTRAST_SETS:
        return 0.4, 0.33
    is_calm = example.likely_harmless or example.source == "dreaddit"
    return 0.1 * is_calm, 0.6 if example.source in SIFTED_CHAT else 0.08 * is_calm


def output_loss(logits: torch.Tensor, chances: torch.Tensor) -> torch.Tensor:
    """For each row. Only an attack has a category."""
    attack = chances[:, BULLYING].nan_to_num()
    return (
        known_loss(logits[:, BULLYING], chances[:, BULLYING])
        + 0.5 * attack * known_loss(logits[:, CATEGORY_COLUMNS], chances[:, CATEGORY_COLUMNS])
        + 0.25 * known_loss(logits[:, SENSITIVE], chances[:, SENSITIVE])
        + 0.6 * known_loss(logits[:, HOSTILITY], chances[:, HOSTILITY])
    )


def fine_tune(
    model: Transformer,
    rows: Rows,
    labels: np.ndarray,
    showings: Sequence[np.ndarray],
    *,
    name: str,
    key: str,
    seed: int,
    lower_exit: int | None = None,
    learning_rate: float,
) -> None:
    """`showings` has, for each epoch, how often to draw each example."""
    targets = torch.tensor(labels)
    heads = list(model.heads.parameters())
    body = [weight for key, weight in model.named_parameters() if not key.startswith("heads")]
    optimiser = torch.optim.AdamW(
        [{"params": body, "lr": learning_rate}, {"params": heads, "lr": 8 * learning_rate}],
        eps=1e-6,
        fused=True,
    )

    def loss(batch: np.ndarray) -> torch.Tensor:
        exits = model.each_exit(torch.from_numpy(rows.ids(batch)[:, : len(model.positions) - 2]))
        wanted = targets[rows.origins[batch]]
        total = output_loss(exits[-1], wanted)
        if lower_exit and lower_exit < len(exits):
            taught = exits[-1].detach().sigmoid()
            mixed = torch.where(wanted.isnan(), taught, (wanted + taught) / 2)
            total = total + 0.5 * output_loss(exits[lower_exit - 1], mixed)
        return total.sum() / BATCH_ROWS

    def batches(chance: np.random.Generator, epoch: int) -> list[np.ndarray]:
        return rows.epoch(showings[epoch], BATCH_TOKENS, BATCH_ROWS, chance)

    train(name, key, model, optimiser, batches, loss, len(showings), seed)
