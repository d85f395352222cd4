"""Detoxify's unitary/toxic-bert, our peer."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from feedveil_export.support.cache import per_text
from feedveil_export.support.int8_runner import Int8Runner

NAME = "unitary/toxic-bert"
HEADS = ("toxic", "severe_toxic", "obscene", "threat", "insult", "identity_hate")
ATTACK_HEADS = [HEADS.index(head) for head in ("threat", "insult", "identity_hate")]
_CACHE_NAME = "toxic-bert-heads"


class _Heads(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.model = AutoModelForSequenceClassification.from_pretrained(
            NAME, attn_implementation="eager"
        )

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        return self.model(ids).logits


class ToxicBert:
    """As int8 ONNX, its fastest form on a processor."""

    def __init__(self) -> None:
        self._model = Int8Runner(_CACHE_NAME, _Heads)
        self._tokenizer = AutoTokenizer.from_pretrained(NAME)

    def read(self, texts: Sequence[str]) -> np.ndarray:
        return self._model(self._tokenizer(list(texts), truncation=True).input_ids)


def attack_logit(readings: np.ndarray) -> np.ndarray:
    """The highest of its threat, insult and identity heads: its nearest thing to bullying."""
    return readings[:, ATTACK_HEADS].max(axis=1).astype(np.float32)


def readings_of(texts: Sequence[str]) -> np.ndarray:
    """The six heads' logits for each text, kept on disk."""
    model = cache(ToxicBert)
    return per_text(_CACHE_NAME, texts, lambda new: model().read(new))
