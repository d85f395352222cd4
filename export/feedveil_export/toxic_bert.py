"""Detoxify's unitary/toxic-bert: our peer, and our second teacher."""

import warnings
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np
import onnxruntime
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from feedveil_export.batching import batches_by_length
from feedveil_export.cache import per_text
from feedveil_export.folders import cache_folder

NAME = "unitary/toxic-bert"
HEADS = ("toxic", "severe_toxic", "obscene", "threat", "insult", "identity_hate")
ATTACK_HEADS = [HEADS.index(head) for head in ("threat", "insult", "identity_hate")]
# The last layers have narrowed to toxicity; this one still knows who says what of whom.
GENERAL_LAYER = 9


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


def onnx_file(precision: Literal["fp32", "int8"]) -> Path:
    """The model as ONNX, converted once. It takes ids of one length, with no padding."""
    path = cache_folder("peers") / f"toxic-bert-{precision}.onnx"
    if not path.exists():
        partial = path.with_suffix(".partial")
        if precision == "int8":
            quantize_dynamic(onnx_file("fp32"), partial, weight_type=QuantType.QInt8)
        else:
            with warnings.catch_warnings(action="ignore"):
                torch.onnx.export(
                    _WithFeatures().eval(),
                    (torch.ones(2, 8, dtype=torch.long),),
                    partial,
                    input_names=["ids"],
                    output_names=["logits", "features"],
                    dynamic_axes={"ids": {0: "batch", 1: "length"}},
                    dynamo=False,
                )
        partial.replace(path)
    return path


class ToxicBert:
    def __init__(
        self, precision: Literal["fp32", "int8"] = "int8", max_tokens: int = 512, threads: int = 0
    ) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or torch.get_num_threads()
        self._session = onnxruntime.InferenceSession(onnx_file(precision), options)
        self._tokenizer = AutoTokenizer.from_pretrained(NAME)
        self._max_tokens = max_tokens

    def read(self, texts: Sequence[str]) -> np.ndarray:
        """For each text, the six heads' logits and then 1,536 features."""
        ids = self._tokenizer(list(texts), truncation=True, max_length=self._max_tokens).input_ids
        readings = np.empty((len(texts), len(HEADS) + 1536), np.float16)
        for rows in batches_by_length([len(row) for row in ids], max_tokens=768):
            batch = np.array([ids[row] for row in rows])
            readings[rows] = np.hstack(self._session.run(None, {"ids": batch}))
        return readings


def attack_logit(readings: np.ndarray) -> np.ndarray:
    """The highest of its threat, insult and identity heads: its nearest thing to bullying."""
    return readings[:, ATTACK_HEADS].max(axis=1).astype(np.float32)


def readings_of(texts: Sequence[str]) -> np.ndarray:
    """`ToxicBert.read`, kept on disk: the whole pool takes about an hour on one core."""
    model = cache(ToxicBert)
    return per_text("toxic-bert", texts, lambda new: model().read(new))
