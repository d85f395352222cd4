"""The distilled CNN."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from feedveil_export.batching import batches_by_length
from feedveil_export.recipe import Recipe
from feedveil_export.student.lessons import Lessons
from feedveil_export.teacher.scores import BULLYING, CATEGORY_COLUMNS, COLUMNS, TOXICITY_COLUMNS
from feedveil_export.training import known_loss, train
from feedveil_export.written import KINDS

BATCH_ROWS = 256
# Softens the teacher, so that its ranking of the plain cases is learnt too.
TEMPERATURE = 2.5
WORD_DROPOUT = 0.04
DROPOUT = 0.1
# The weight of keeping a score steady when other text surrounds the message. More costs accuracy.
STEADINESS = 7
# Telling kinds of message apart is what lets the extension learn from a few corrections.
KIND_WEIGHT = 0.6
LEARNING_RATE = 7e-3
CORRECTION_RATE = 1.2e-2

Batch = tuple[torch.Tensor, np.ndarray]


class Cnn(nn.Module):
    def __init__(self, vectors: np.ndarray, recipe: Recipe) -> None:
        super().__init__()
        width = recipe.width
        # A word is a projection of its pretrained vector plus a correction, so a word that
        # training hardly saw still lands near its synonyms.
        self.vectors: torch.Tensor
        self.register_buffer("vectors", torch.tensor(vectors), persistent=False)
        self.projection = nn.Linear(vectors.shape[1], width, bias=False)
        self.corrections = nn.Parameter(torch.zeros(len(vectors), width))
        self.layers = nn.ModuleList(
            nn.Conv2d(width, width, (1, 3), padding=(0, dilation), dilation=(1, dilation))
            for dilation in recipe.dilations
        )
        self.detectors = nn.Linear(width, recipe.detectors)
        self.hidden = nn.Linear(recipe.detectors, recipe.features)
        # Past the categories, the outputs only shape the features: they are not exported.
        self.output = nn.Linear(recipe.features, COLUMNS + len(KINDS))

    # In float32: the count of pieces differs in every batch, and bfloat16 compiles for each count.
    @torch.autocast("cpu", enabled=False)
    def embed(self, pieces: torch.Tensor) -> torch.Tensor:
        return self.projection(self.vectors[pieces]) + functional.embedding(
            pieces, self.corrections
        )

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        pieces, places = ids.unique(return_inverse=True)
        embedded = functional.dropout(self.embed(pieces), DROPOUT, self.training)
        words = functional.embedding(places, embedded)
        if self.training:
            words = words * (torch.rand(*ids.shape, 1) > WORD_DROPOUT)
        states = words.permute(0, 2, 1).unsqueeze(2)
        for layer in self.layers:
            states = states + layer(states).relu()
        states = states.squeeze(2).permute(0, 2, 1)
        # The strongest match alone, with no average, so that harmless text cannot dilute an attack.
        pooled = self.detectors(states).max(1).values.relu()
        features = self.hidden(functional.dropout(pooled, DROPOUT, self.training)).relu()
        return self.output(features)

    @torch.inference_mode()
    def logits(self, ids: np.ndarray) -> np.ndarray:
        """Bullying, then each category given bullying."""
        return self(torch.from_numpy(ids).long())[:, : CATEGORY_COLUMNS.stop].numpy()


def train_cnn(lessons: Lessons, vectors: np.ndarray, recipe: Recipe, key: str) -> Cnn:
    torch.manual_seed(recipe.seed)
    model = Cnn(vectors, recipe)
    weights = [p for name, p in model.named_parameters() if name != "corrections"]
    optimiser = torch.optim.AdamW(
        [
            {"params": weights, "lr": LEARNING_RATE, "weight_decay": 0.05},
            {
                "params": [model.corrections],
                "lr": CORRECTION_RATE,
                "weight_decay": 0.1,
                "eps": 1e-6,
            },
        ],
        fused=True,
    )
    targets, teacher = torch.tensor(lessons.targets), torch.tensor(lessons.teacher)
    kinds = torch.tensor(lessons.kinds)

    def batches(random_state: np.random.Generator) -> list[Batch]:
        lesson = lessons.draw(random_state)
        lengths = [len(ids) for ids in lesson.ids]
        return [
            (torch.from_numpy(np.array([lesson.ids[row] for row in rows])), lesson.origin[rows])
            for rows in batches_by_length(lengths, 64 * BATCH_ROWS, BATCH_ROWS, random_state)
        ]

    def unsteadiness(ids: torch.Tensor, alone: torch.Tensor) -> torch.Tensor | float:
        """How far other text around these messages moves their scores."""
        around = lessons.surroundings
        alter, count = (around.with_kind_words, 96) if torch.rand(1) < 0.6 else (around.buried, 64)
        # A few fixed sizes, because each new shape costs a compilation.
        count = min(count, len(ids) // 32 * 32)
        if not count:
            return 0.0
        wanted = (alone[:count, : CATEGORY_COLUMNS.stop].detach() / TEMPERATURE).sigmoid()
        found = model(alter(ids[:count]))[:, : CATEGORY_COLUMNS.stop] / TEMPERATURE
        categories = known_loss(found[:, 1:], wanted[:, 1:]) * wanted[:, BULLYING]
        return (known_loss(found[:, BULLYING], wanted[:, BULLYING]) + 0.1 * categories).sum()

    def loss(batch: Batch) -> torch.Tensor:
        ids, rows = batch
        logits, target, taught = model(ids).float(), targets[rows], teacher[rows]
        softened = (taught[:, BULLYING] / TEMPERATURE).sigmoid()
        losses = (
            known_loss(logits[:, BULLYING], target[:, BULLYING])
            + TEMPERATURE * known_loss(logits[:, BULLYING] / TEMPERATURE, softened)
            + 0.7 * target[:, BULLYING] * known_loss(logits[:, CATEGORY_COLUMNS], target[:, 1:])
            + 0.1 * known_loss(logits[:, TOXICITY_COLUMNS], taught[:, TOXICITY_COLUMNS].sigmoid())
            + KIND_WEIGHT
            * functional.cross_entropy(
                logits[:, COLUMNS:], kinds[rows], ignore_index=-1, reduction="none"
            )
        )
        ours = np.flatnonzero(lessons.in_our_style[rows])
        return (losses.sum() + STEADINESS * unsteadiness(ids[ours], logits[ours])) / BATCH_ROWS

    train("CNN", key, model, optimiser, batches, loss, recipe.epochs, recipe.seed)
    return model
