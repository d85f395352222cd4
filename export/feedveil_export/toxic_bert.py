"""Detoxify's unitary/toxic-bert: our peer, and our second teacher."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from feedveil_export.cache import per_text
from feedveil_export.frozen import Frozen

NAME = "unitary/toxic-bert"
HEADS = ("toxic", "severe_toxic", "obscene", "threat", "insult", "identity_hate")
ATTACK_HEADS = [HEADS.index(head) for head in ("threat", "insult", "identity_hate")]
# The last layers have narrowed to toxicity; this one still knows who says what of whom.
GENERAL_LAYER = 9

# `ToxicBert.read`, or a miniature in tests.
Reader = Callable[[Sequence[str]], np.ndarray]


class _WithFeatures(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.model = AutoModelForSequenceClassification.from_pretrained(
            NAME, attn_implementation="eager"
        )

    def forward(self, ids: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        output = self.model(ids, output_hidden_states=True)
        states = output.hidden_states
        return output.logits, torch.cat([states[-1][:, 0], states[GENERAL_LAYER].mean(1)], dim=1)


class ToxicBert:
    """As int8 ONNX, its fastest form on a processor."""

    def __init__(self) -> None:
        self._model = Frozen("toxic-bert", _WithFeatures)
        self._tokenizer = AutoTokenizer.from_pretrained(NAME)

    def read(self, texts: Sequence[str]) -> np.ndarray:
        """For each text, the six heads' logits and then 1,536 features."""
        return self._model(self._tokenizer(list(texts), truncation=True).input_ids)


def attack_logit(readings: np.ndarray) -> np.ndarray:
    """The highest of its threat, insult and identity heads: its nearest thing to bullying."""
    return readings[:, ATTACK_HEADS].max(axis=1).astype(np.float32)


def readings_of(texts: Sequence[str]) -> np.ndarray:
    """`ToxicBert.read`, kept on disk: the whole pool takes about an hour on one core."""
    model = cache(ToxicBert)
    return per_text("toxic-bert", texts, lambda new: model().read(new))
