"""The CNN-BiLSTM over a BERT-family encoder, fine-tuned with it."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict

from feedveil_export.support.pretrained import load_encoder, spell_out_symbols
from feedveil_study.data import Labelled
from feedveil_study.neural.training import SEED, Forward, fit_network, outputs
from feedveil_study.six_class.data import fitting_and_validation
from feedveil_study.six_class.layers import CnnBiLstm
from feedveil_study.stages import stage_key, timed_stage

# The rest of a link is a dozen tokens of noise.
LINK = re.compile(r"(https?)://\S*")
MAX_TOKENS = 64
EASY = 0.9


@dataclass(frozen=True)
class FineTuning:
    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    epochs: int = 2
    encoder_rate: float = 1.2e-4
    head_rate: float = 1e-3
    # The chance, in each epoch, of training on a text that a linear model already gets right.
    easy_chance: float = 0.25

    def fit(self, train: Labelled) -> "TunedEncoder":
        """It never sees the validation part, on which the stack weighs it."""
        data = fitting_and_validation(train)[0]
        name = f"Fine-tuning on {data.name}"
        return timed_stage(name, (self, data.key), lambda: _fine_tune(name, data, self))


class TunedEncoder(torch.nn.Module):
    def __init__(self, name: str, classes: int) -> None:
        super().__init__()
        self.tokenizer, self.encoder = load_encoder(name)
        self.head = CnnBiLstm(self.encoder.config.hidden_size, classes)

    def reader(self, texts: Sequence[str]) -> tuple[Forward, np.ndarray]:
        readable = [spell_out_symbols(LINK.sub(r"\1", html.unescape(text))) for text in texts]
        ids = self.tokenizer(readable, truncation=True, max_length=MAX_TOKENS).input_ids

        def forward(rows: np.ndarray) -> torch.Tensor:
            batch = torch.tensor([ids[row] for row in rows])
            return self.head(self.encoder(batch).last_hidden_state)

        return forward, np.array([len(row) for row in ids])

    def scores(self, texts: Sequence[str]) -> np.ndarray:
        return outputs(*self.reader(texts)).softmax(1).numpy()


def _fine_tune(name: str, data: Labelled, tuning: FineTuning) -> TunedEncoder:
    torch.manual_seed(SEED)
    model = TunedEncoder(tuning.encoder, len(data.classes))
    # As for the teacher: the lowest layers need no change, and dropout masks are slow to draw.
    model.encoder.embeddings.requires_grad_(False)
    model.encoder.encoder.layer[0].requires_grad_(False)
    for module in model.encoder.modules():
        if isinstance(module, torch.nn.Dropout):
            module.p = 0.0
    tuned = [weights for weights in model.encoder.parameters() if weights.requires_grad]
    optimiser = torch.optim.AdamW(
        [
            {"params": tuned, "lr": tuning.encoder_rate},
            {"params": model.head.parameters(), "lr": tuning.head_rate},
        ],
        fused=True,
    )
    chances = np.where(_is_easy(data), tuning.easy_chance, 1.0)
    forward, lengths = model.reader(data.texts)
    key = stage_key(tuning, data.key)
    fit_network(name, key, model, optimiser, forward, lengths, data.labels, tuning.epochs, chances)
    return model


def _is_easy(data: Labelled) -> np.ndarray:
    words = TfidfVectorizer(sublinear_tf=True, token_pattern=r"\w+|\S").fit_transform(data.texts)
    linear = LogisticRegression(C=10, tol=1e-3)
    shares = cross_val_predict(linear, words, data.labels, cv=3, method="predict_proba")
    return shares[np.arange(len(data)), data.labels] > EASY
