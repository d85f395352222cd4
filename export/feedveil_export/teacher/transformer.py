"""A pretrained BERT encoder that reads our own pieces, so that both stages share one tokenizer."""

from collections.abc import Mapping, Sequence
from typing import Self

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from feedveil_export.data.example import OUTPUTS
from feedveil_export.support.pretrained import load_encoder, spell_out

NORM_EPSILON = 1e-12
POSITIONS = 128


class Layer(nn.Module):
    def __init__(self, width: int, inner: int, attention_heads: int) -> None:
        super().__init__()
        self.attention_heads = attention_heads
        self.query_key_value = nn.Linear(width, 3 * width)
        self.attended = nn.Linear(width, width)
        self.first_norm = nn.LayerNorm(width, NORM_EPSILON)
        self.expand = nn.Linear(width, inner)
        self.contract = nn.Linear(inner, width)
        self.second_norm = nn.LayerNorm(width, NORM_EPSILON)

    def forward(self, states: torch.Tensor) -> torch.Tensor:
        split = self.query_key_value(states).unflatten(2, (3, self.attention_heads, -1))
        # Products this small are quicker in float32.
        with torch.autocast("cpu", enabled=False):
            mixed = functional.scaled_dot_product_attention(*split.float().permute(2, 0, 3, 1, 4))
        states = self.first_norm(states + self.attended(mixed.transpose(1, 2).flatten(2)))
        return self.second_norm(states + self.contract(functional.gelu(self.expand(states))))


class Transformer(nn.Module):
    """Every layer has a head, so the lowest few can be shipped without the rest."""

    def __init__(self, pieces: int, width: int, inner: int, attention_heads: int, layers: int):
        super().__init__()
        self.sizes = (pieces, width, inner, attention_heads)
        # The last two rows are the marks of a text's start and end.
        self.words = nn.Embedding(pieces + 2, width)
        self.positions = nn.Parameter(torch.zeros(POSITIONS, width))
        self.norm = nn.LayerNorm(width, NORM_EPSILON)
        self.layers = nn.ModuleList(Layer(width, inner, attention_heads) for _ in range(layers))
        self.heads = nn.ModuleList(nn.Linear(width, OUTPUTS) for _ in range(layers))

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        return self.each_exit(ids)[-1]

    def each_exit(self, ids: torch.Tensor) -> list[torch.Tensor]:
        start = torch.full_like(ids[:, :1], self.sizes[0])
        marked = torch.cat([start, ids, start + 1], dim=1)
        states = self.norm(self.words(marked) + self.positions[: marked.shape[1]])
        exits = []
        for layer, head in zip(self.layers, self.heads, strict=True):
            states = layer(states)
            exits.append(head(states.mean(1)).float())
        return exits

    @torch.inference_mode()
    def logits(self, ids: np.ndarray) -> np.ndarray:
        return self(torch.from_numpy(ids).long()).numpy()

    def lowest(self, layers: int) -> "Transformer":
        smaller = Transformer(*self.sizes, min(layers, len(self.layers)))
        smaller.load_state_dict(self.state_dict(), strict=False)
        return smaller.eval()

    @classmethod
    @torch.no_grad()
    def pretrained(cls, encoder: str, pieces: Sequence[str]) -> Self:
        """A piece that the encoder would split starts as the sum of its parts."""
        tokenizer, bert = load_encoder(encoder)
        sizes = (bert.config.hidden_size, bert.config.intermediate_size)
        model = cls(len(pieces), *sizes, bert.config.num_attention_heads, len(bert.encoder.layer))
        known = bert.embeddings
        parts = tokenizer([*map(spell_out, pieces)], add_special_tokens=False).input_ids
        for row, ids in enumerate([*parts, [tokenizer.cls_token_id], [tokenizer.sep_token_id]]):
            vectors = known.word_embeddings.weight[ids or [tokenizer.unk_token_id]]
            model.words.weight[row] = vectors.mean(0) * len(vectors) ** 0.3
        positions = known.position_embeddings.weight[:POSITIONS]
        model.positions.copy_(positions + known.token_type_embeddings.weight[0])
        model.norm.load_state_dict(known.LayerNorm.state_dict())
        for ours, theirs in zip(model.layers, bert.encoder.layer, strict=True):
            ours.load_state_dict(_layer_weights(theirs.state_dict()))
        return model


def _layer_weights(bert: Mapping[str, torch.Tensor]) -> dict[str, torch.Tensor]:
    names = {
        "query_key_value": [f"attention.self.{part}" for part in ("query", "key", "value")],
        "attended": ["attention.output.dense"],
        "first_norm": ["attention.output.LayerNorm"],
        "expand": ["intermediate.dense"],
        "contract": ["output.dense"],
        "second_norm": ["output.LayerNorm"],
    }
    return {
        f"{ours}.{kind}": torch.cat([bert[f"{name}.{kind}"] for name in theirs])
        for ours, theirs in names.items()
        for kind in ("weight", "bias")
    }
