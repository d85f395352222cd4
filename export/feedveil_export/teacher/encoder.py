"""The first teacher: a pretrained encoder, fine-tuned on our definition of bullying."""

from collections.abc import Sequence

import numpy as np
import torch

from feedveil_export.batching import batches_by_length
from feedveil_export.example import CATEGORIES, opening
from feedveil_export.pretrained import load_encoder, spell_out_symbols
from feedveil_export.recipe import Recipe
from feedveil_export.training import known_loss, train

MAX_TOKENS = 56
BATCH_ROWS = 48
FROZEN_LAYERS = 1


class EncoderTeacher(torch.nn.Module):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.tokenizer, self.encoder = load_encoder(name)
        # The lowest layers need no change, and skipping their gradients saves time.
        self.encoder.embeddings.requires_grad_(False)
        self.encoder.encoder.layer[:FROZEN_LAYERS].requires_grad_(False)
        # On a processor, drawing dropout masks is a third of the time of a step.
        for module in self.encoder.modules():
            if isinstance(module, torch.nn.Dropout):
                module.p = 0.0
        self.head = torch.nn.Linear(self.encoder.config.hidden_size, 1 + len(CATEGORIES))

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        return self.head(self.encoder(ids).last_hidden_state.mean(1))

    def tokenise(self, texts: Sequence[str]) -> list[list[int]]:
        readable = [spell_out_symbols(opening(text)) for text in texts]
        return self.tokenizer(readable, truncation=True, max_length=MAX_TOKENS).input_ids


def teacher_loss(logits: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    return (
        known_loss(logits[:, 0], labels[:, 0]) + 0.4 * known_loss(logits[:, 1:], labels[:, 1:])
    ).sum()


def fine_tune(texts: Sequence[str], labels: np.ndarray, recipe: Recipe, key: str) -> EncoderTeacher:
    torch.manual_seed(recipe.seed)
    model = EncoderTeacher(recipe.encoder)
    ids, targets = model.tokenise(texts), torch.tensor(labels)
    lengths = [len(row) for row in ids]
    optimiser = torch.optim.AdamW(
        [
            {"params": [p for p in model.encoder.parameters() if p.requires_grad], "lr": 1.2e-4},
            {"params": model.head.parameters(), "lr": 2e-3},
        ],
        fused=True,
    )

    def batches(random_state: np.random.Generator) -> list[np.ndarray]:
        return batches_by_length(lengths, MAX_TOKENS * BATCH_ROWS, BATCH_ROWS, random_state)

    def loss(rows: np.ndarray) -> torch.Tensor:
        return (
            teacher_loss(model(torch.tensor([ids[row] for row in rows])), targets[rows])
            / BATCH_ROWS
        )

    train("Teacher", key, model, optimiser, batches, loss, recipe.teacher_epochs, recipe.seed)
    return model
