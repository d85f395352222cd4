"""Miniature pretrained parts for the study's networks: a pool of planted texts, and an encoder."""

import dataclasses

import pytest
import torch
from transformers import BertConfig, BertModel, BertTokenizer

from feedveil_export.data.example import Example
from feedveil_study.neural import word_vectors
from support.study import FILLER, MARKERS, planted


def plant_pool(patch: pytest.MonkeyPatch):
    pool = [Example(text) for text in planted(1500, 6, seed=2).texts]
    patch.setattr(word_vectors, "read_source", {"planted": pool}.get)


def from_planted_pool(vectors):
    return dataclasses.replace(vectors, sources=("planted",))


def save_encoder(folder):
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *FILLER]
    pieces += [word for markers in MARKERS for word in markers]
    BertTokenizer({piece: i for i, piece in enumerate(pieces)}).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 32}
    BertModel(BertConfig(vocab_size=len(pieces), hidden_size=32, **sizes)).save_pretrained(folder)
    return str(folder)
