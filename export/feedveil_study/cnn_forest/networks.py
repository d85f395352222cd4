"""Paper 003's CNN and LSTM, and its CNN-RF: a random forest in place of the CNN's dense layers."""

from typing import Self

import numpy as np
import torch
from sklearn.base import BaseEstimator
from sklearn.ensemble import RandomForestClassifier
from torch import nn

from feedveil_study.cnn_forest.features import MAX_WORDS
from feedveil_study.neural.training import SEED, Forward, fit_network, outputs
from feedveil_study.neural.word_vectors import SIZE
from feedveil_study.stages import stage_key, timed_stage

FILTERS = 32
POOLING_WINDOW = 8


class Cnn(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.maps = nn.Sequential(
            nn.Conv1d(SIZE, FILTERS, kernel_size=3, padding=1),
            nn.ReLU(),
            nn.MaxPool1d(POOLING_WINDOW),
            nn.Flatten(),
        )
        self.dense = nn.Sequential(
            nn.Dropout(0.2),
            nn.Linear(FILTERS * MAX_WORDS // POOLING_WINDOW, 64),
            nn.ReLU(),
            nn.Linear(64, 2),
        )

    def reader(self, features: np.ndarray) -> tuple[Forward, np.ndarray]:
        maps, lengths = self.map_reader(features)
        return lambda rows: self.dense(maps(rows)), lengths

    def map_reader(self, features: np.ndarray) -> tuple[Forward, np.ndarray]:
        words = torch.from_numpy(features).reshape(-1, MAX_WORDS, SIZE)
        return lambda rows: self.maps(words[rows].mT), np.full(len(words), MAX_WORDS)


class Lstm(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.lstm = nn.LSTM(SIZE, 64, batch_first=True)
        self.dense = nn.Sequential(nn.Dropout(0.2), nn.Linear(64, 2))

    def reader(self, features: np.ndarray) -> tuple[Forward, np.ndarray]:
        words = torch.from_numpy(features).reshape(-1, MAX_WORDS, SIZE)
        lengths = words.any(2).sum(1).numpy()

        def forward(rows: np.ndarray) -> torch.Tensor:
            return self.dense(self.lstm(words[rows, : lengths[rows[0]]])[0][:, -1])

        return forward, lengths


class Network(BaseEstimator):
    def __init__(self, kind: type[Cnn] | type[Lstm], epochs: int, rate: float) -> None:
        self.kind, self.epochs, self.rate = kind, epochs, rate

    def fit(self, features: np.ndarray, labels: np.ndarray) -> Self:
        """A stage of its own, so that CNN and CNN-RF have the very same filters."""
        name = f"Training the {self.kind.__name__.upper()}"
        key = stage_key(self.epochs, self.rate, features, labels)

        def trained() -> Cnn | Lstm:
            torch.manual_seed(SEED)
            model = self.kind()
            optimiser = torch.optim.Adam(model.parameters(), self.rate, fused=True)
            fit_network(name, key, model, optimiser, *model.reader(features), labels, self.epochs)
            return model

        self.model_ = timed_stage(name, key, trained)
        return self

    def predict_proba(self, features: np.ndarray) -> np.ndarray:
        return outputs(*self.model_.reader(features)).softmax(1).numpy()


class CnnForest(BaseEstimator):
    def __init__(self, epochs: int, rate: float) -> None:
        self.epochs, self.rate = epochs, rate

    def fit(self, features: np.ndarray, labels: np.ndarray) -> Self:
        self.cnn_ = Network(Cnn, self.epochs, self.rate).fit(features, labels).model_
        self.forest_ = RandomForestClassifier(random_state=SEED).fit(self._maps(features), labels)
        return self

    def predict_proba(self, features: np.ndarray) -> np.ndarray:
        return self.forest_.predict_proba(self._maps(features))

    def _maps(self, features: np.ndarray) -> np.ndarray:
        assert isinstance(self.cnn_, Cnn)
        return outputs(*self.cnn_.map_reader(features)).numpy()
