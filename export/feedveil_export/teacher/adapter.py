"""The second teacher: a small network over toxic-bert's frozen features.

toxic-bert is five times the size of the first teacher and too slow to fine-tune on two cores.
This keeps what it knows of other sites, and turns it from toxicity to bullying.
"""

import numpy as np
import torch
from torch import nn

from feedveil_export.example import CATEGORIES
from feedveil_export.teacher.encoder import teacher_loss
from feedveil_export.training import train

BATCH_ROWS = 256
EPOCHS = 6


class Adapter(nn.Module):
    def __init__(self, sample: np.ndarray) -> None:
        super().__init__()
        self.centre = torch.tensor(sample).float().mean(0)
        self.spread = torch.tensor(sample).float().std(0) + 1e-3
        self.layers = nn.Sequential(
            nn.Dropout(0.15),
            nn.Linear(sample.shape[1], 256),
            nn.GELU(),
            nn.Dropout(0.2),
            nn.Linear(256, 1 + len(CATEGORIES)),
        )

    def forward(self, readings: np.ndarray) -> torch.Tensor:
        return self.layers((torch.tensor(readings).float() - self.centre) / self.spread)

    @torch.inference_mode()
    def logits(self, readings: np.ndarray) -> np.ndarray:
        blocks = range(0, len(readings), 4096)
        return np.vstack([self(readings[start : start + 4096]) for start in blocks])


def fit_adapter(readings: np.ndarray, labels: np.ndarray, seed: int, key: str) -> Adapter:
    torch.manual_seed(seed)
    model = Adapter(readings[:: max(1, len(readings) // 10_000)])
    optimiser = torch.optim.AdamW(model.parameters(), 1e-3, weight_decay=0.1, fused=True)
    targets = torch.tensor(labels)

    def batches(random_state: np.random.Generator) -> list[np.ndarray]:
        return np.array_split(random_state.permutation(len(labels)), len(labels) // BATCH_ROWS + 1)

    def loss(rows: np.ndarray) -> torch.Tensor:
        return teacher_loss(model(readings[rows]), targets[rows]) / BATCH_ROWS

    train("Adapter", key, model, optimiser, batches, loss, EPOCHS, seed)
    return model
