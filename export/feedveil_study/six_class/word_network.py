"""The CNN-BiLSTM over word vectors: learnt with it, or trained beforehand and held fixed."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch

from feedveil_study.data import Labelled
from feedveil_study.neural.training import SEED, Forward, fit_network, outputs
from feedveil_study.neural.word_vectors import SIZE, Vocabulary, WordVectors, embedding
from feedveil_study.six_class.layers import CnnBiLstm
from feedveil_study.stages import stage_key

MAX_WORDS = 40


@dataclass(frozen=True)
class WordNetworkSettings:
    # None for the trainable embedding.
    vectors: WordVectors | None
    epochs: int = 6
    # Twice Keras's default, since our rate falls to 0 over the run.
    rate: float = 2e-3

    def fit(self, train: Labelled) -> "WordNetwork":
        vocabulary, table = embedding(train.texts, self.vectors)
        torch.manual_seed(SEED)
        model = WordNetwork(vocabulary, table, len(train.classes), fixed=self.vectors is not None)
        optimiser = torch.optim.Adamax(model.parameters(), self.rate)
        forward, lengths = model.reader(train.texts)
        key = stage_key(self, train.key)
        fit_network(
            "CNN-BiLSTM", key, model, optimiser, forward, lengths, train.labels, self.epochs
        )
        return model


class WordNetwork(torch.nn.Module):
    def __init__(
        self, vocabulary: Vocabulary, table: np.ndarray, classes: int, fixed: bool
    ) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        self.embedding = torch.nn.Embedding.from_pretrained(torch.tensor(table), fixed)
        self.head = CnnBiLstm(SIZE, classes)

    def reader(self, texts: Sequence[str]) -> tuple[Forward, np.ndarray]:
        ids = [self.vocabulary.ids(text, MAX_WORDS) for text in texts]

        def forward(rows: np.ndarray) -> torch.Tensor:
            return self.head(self.embedding(torch.tensor([ids[row] for row in rows])))

        return forward, np.array([len(row) for row in ids])

    def scores(self, texts: Sequence[str]) -> np.ndarray:
        return outputs(*self.reader(texts)).softmax(1).numpy()
