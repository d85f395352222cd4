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

# `features_of`, or a miniature in tests.
Reader = Callable[[Sequence[str]], np.ndarray]


class _Heads(torch.nn.Module):
    name = "toxic-bert-heads"

    def __init__(self) -> None:
        super().__init__()
        self.model = AutoModelForSequenceClassification.from_pretrained(
            NAME, attn_implementation="eager"
        )

    def forward(self, ids: torch.Tensor) -> torch.Tensor | tuple[torch.Tensor, ...]:
        return self.model(ids).logits


class _HeadsAndFeatures(_Heads):
    name = "toxic-bert"

    def forward(self, ids: torch.Tensor) -> tuple[torch.Tensor, ...]:
        output = self.model(ids, output_hidden_states=True)
        states = output.hidden_states
        return output.logits, torch.cat([states[-1][:, 0], states[GENERAL_LAYER].mean(1)], dim=1)


class ToxicBert:
    """As int8 ONNX, its fastest form on a processor."""

    def __init__(self, outputs: type[_Heads] = _Heads) -> None:
        self._model = Frozen(outputs.name, outputs)
        self._tokenizer = AutoTokenizer.from_pretrained(NAME)

    def read(self, texts: Sequence[str]) -> np.ndarray:
        return self._model(self._tokenizer(list(texts), truncation=True).input_ids)


def attack_logit(readings: np.ndarray) -> np.ndarray:
    """The highest of its threat, insult and identity heads: its nearest thing to bullying."""
    return readings[:, ATTACK_HEADS].max(axis=1).astype(np.float32)


def readings_of(texts: Sequence[str], outputs: type[_Heads] = _Heads) -> np.ndarray:
    """The six heads' logits for each text, kept on disk."""
    model = cache(lambda: ToxicBert(outputs))
    return per_text(outputs.name, texts, lambda new: model().read(new))


def features_of(texts: Sequence[str]) -> np.ndarray:
    """The logits and then 1,536 features. The whole pool takes about an hour on one core."""
    return readings_of(texts, _HeadsAndFeatures)
