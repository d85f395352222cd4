"""The ANN, and the ANN whose verdicts an agent rewards or penalises."""

from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
import torch
from scipy import sparse
from scipy.special import expit
from sklearn.utils.class_weight import compute_sample_weight

from feedveil_export.support.training import known_loss, train
from feedveil_study.ann_drl.harmfulness import HarmfulnessIndex
from feedveil_study.ann_drl.q_learning import QSettings, run_episode
from feedveil_study.data import SEED
from feedveil_study.stages import stage_key

FEWEST_BATCHES = 20
# A state is the tenth of the ANN's probability, and the third of the harmfulness index.
PROBABILITY_BINS, INDEX_BINS = 10, 3


class Perceptron(torch.nn.Module):
    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.hidden, self.output = torch.nn.Linear(inputs, hidden), torch.nn.Linear(hidden, 1)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        # The paper asks for an inverse trigonometric activation.
        return self.output(self.hidden(features).atan())[:, 0]


@dataclass
class Ann:
    hidden: int = 64
    epochs: int = 8
    batch: int = 128
    learning_rate: float = 0.005

    def fit(self, features: sparse.csr_array, labels: np.ndarray) -> Self:
        self._start(features)
        self._teach(features, labels, compute_sample_weight("balanced", labels), self.epochs)
        return self

    def _start(self, features: sparse.csr_array) -> None:
        torch.manual_seed(SEED)
        self.network = Perceptron(features.shape[1], self.hidden)

    def _teach(
        self, features: sparse.csr_array, labels: np.ndarray, weights: np.ndarray, epochs: int
    ) -> None:
        inputs = torch.from_numpy(features.toarray())
        targets, emphasis = torch.tensor(labels).float(), torch.tensor(weights).float()
        count = min(len(labels), max(FEWEST_BATCHES, len(labels) // self.batch))
        start = [tensor.numpy() for tensor in self.network.state_dict().values()]

        def loss(rows: np.ndarray) -> torch.Tensor:
            return (known_loss(self.network(inputs[rows]), targets[rows]) * emphasis[rows]).mean()

        train(
            "ANN",
            stage_key(self, epochs, inputs.numpy(), labels, weights, *start),
            self.network,
            torch.optim.Adam(self.network.parameters(), self.learning_rate),
            lambda random, _: np.array_split(random.permutation(len(labels)), count),
            loss,
            epochs,
            SEED,
        )

    @torch.inference_mode()
    def decision_function(self, features: sparse.csr_array) -> np.ndarray:
        return self.network(torch.from_numpy(features.toarray())).numpy()


@dataclass
class AnnDrl(Ann):
    """The same network and epochs, in rounds. After each, the agent passes over the training
    rows, and those on which it is penalised weigh more in the next."""

    rounds: int = 4
    penalised_weight: float = 1.5
    agent: QSettings = field(default_factory=QSettings)

    def fit(self, features: sparse.csr_array, labels: np.ndarray) -> Self:
        self._start(features)
        self.harmfulness = HarmfulnessIndex().fit(features, labels)
        self.values = np.zeros((PROBABILITY_BINS * INDEX_BINS, 2, 2))
        balance = weights = compute_sample_weight("balanced", labels)
        rewards = _rewards(labels, balance)
        random = np.random.default_rng(SEED)
        for done in range(self.rounds):
            self._teach(features, labels, weights, self.epochs // self.rounds)
            order = random.permutation(len(labels))
            # Smaller steps each round, so that the values settle.
            agent = replace(self.agent, learning_rate=self.agent.learning_rate / (done + 1))
            run_episode(
                self.values, self._observe(features)[0][order], rewards[order], agent, random
            )
            penalised = (self.decision_function(features) > 0) != labels
            weights = balance * np.where(penalised, self.penalised_weight, 1)
        return self

    def _observe(self, features: sparse.csr_array) -> tuple[np.ndarray, np.ndarray]:
        """Each row's state, and the ANN's probability."""
        probability = expit(super().decision_function(features))
        states = _bin(probability, PROBABILITY_BINS) * INDEX_BINS
        return states + _bin(self.harmfulness.index(features), INDEX_BINS), probability

    def decision_function(self, features: sparse.csr_array) -> np.ndarray:
        states, probability = self._observe(features)
        harmless, bullying = self.values.sum(2)[states].T
        # The ANN orders the rows of one state, and decides in a state that was never met.
        return bullying - harmless + 1e-4 * (probability - 0.5)


def _bin(shares: np.ndarray, count: int) -> np.ndarray:
    return np.minimum(shares * count, count - 1).astype(int)


def _rewards(labels: np.ndarray, balance: np.ndarray) -> np.ndarray:
    """[row, verdict, objective]. Harmless rows count to specificity, the rest to sensitivity."""
    truth = np.eye(2)[labels]
    return balance[:, None, None] * (2 * truth - 1)[:, :, None] * truth[:, None, :]
