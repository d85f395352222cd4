"""The distilled CNN."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from feedveil_export.data.example import OUTPUTS
from feedveil_export.recipe import Recipe

WORD_DROPOUT = 0.04
DROPOUT = 0.1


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
        self.output = nn.Linear(recipe.features, OUTPUTS)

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
        return self(torch.from_numpy(ids).long()).numpy()
