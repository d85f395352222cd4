"""The transformer as an ONNX graph, with its products in 8-bit integers.

Every scale is fixed here, so a score never depends on its batch.
"""

from collections.abc import Sequence

import numpy as np
import torch
from torch import nn

from feedveil_export.bundle.blend import EXCESS, TERMS, Blend
from feedveil_export.bundle.graph.builder import RUNTIME_OPERATORS, Builder
from feedveil_export.bundle.graph.cnn import array
from feedveil_export.bundle.graph.integer_cnn import MAX_WEIGHT
from feedveil_export.bundle.graph.scores import add_scores, finished
from feedveil_export.data.example import SENSITIVE
from feedveil_export.support.batching import batches_by_length
from feedveil_export.teacher.stored import as_bytes
from feedveil_export.teacher.transformer import NORM_EPSILON, Layer, Transformer
from feedveil_export.tokenizer.vocabulary import Vocabulary

# A few channels are far larger than the rest. This share of their excess moves into the weights,
# as in SmoothQuant (Xiao et al. 2023).
SMOOTHING = 0.75

# The lowest and highest value of each of a product's input channels.
Ranges = dict[nn.Module, tuple[np.ndarray, np.ndarray]]


@torch.inference_mode()
def input_ranges(model: Transformer, samples: Sequence[list[int]]) -> Ranges:
    ranges: Ranges = {}

    def note(module: nn.Module, inputs: tuple[torch.Tensor, ...]) -> None:
        low, high = (bound.numpy() for bound in inputs[0].flatten(0, 1).aminmax(dim=0))
        lowest, highest = ranges.get(module, (low, high))
        ranges[module] = np.minimum(low, lowest), np.maximum(high, highest)

    products = (module for module in model.layers.modules() if isinstance(module, nn.Linear))
    hooks = [product.register_forward_pre_hook(note) for product in products]
    for rows in batches_by_length([len(ids) for ids in samples], max_tokens=2048):
        model(torch.tensor([samples[row] for row in rows]))
    for hook in hooks:
        hook.remove()
    return ranges


def second_look(model: Transformer, vocabulary: Vocabulary, ranges: Ranges, blend: Blend) -> bytes:
    node = Builder("")
    states = _add_embedding(node, model, node("Gather", vocabulary.canonical, "ids"))
    for layer in model.layers:
        assert isinstance(layer, Layer)
        states = _add_layer(node, layer, states, ranges)
    head = model.heads[-1]
    assert isinstance(head, nn.Linear)
    pooled = node("ReduceMean", states, [1], keepdims=0)
    logits = node("Gemm", pooled, array(head.weight).T, array(head.bias))

    terms = node("Concat", node("Slice", "first", [TERMS.start], [TERMS.stop], [1]), logits, axis=1)
    excess = node("Gather", "first", [EXCESS], axis=1)
    score, categories, sensitive = add_scores(node, terms, excess, blend)
    # A private word adds 1 to the first stage's mark, and no model may take that back.
    private = node("Floor", node("Gather", "first", [SENSITIVE], axis=1))
    node("Concat", score, categories, node("Add", sensitive, private), axis=1, output="scores")
    return finished(node, "first", TERMS.stop, scores=SENSITIVE + 1)


def _add_embedding(node: Builder, model: Transformer, pieces: str) -> str:
    start = np.int32(model.sizes[0])
    marked = node("Pad", node("Pad", pieces, [0, 1, 0, 0], start), [0, 0, 0, 1], start + 1)
    table, scales = as_bytes(array(model.words.weight))
    rows = node("Cast", node("Gather", table, marked), to=1)
    words = node("Mul", rows, node("Gather", scales, marked))
    positions = node("Slice", array(model.positions), [0], node("Shape", marked, start=1), [0])
    weights = (array(model.norm.weight), array(model.norm.bias))
    return node("LayerNormalization", node("Add", words, positions), *weights, epsilon=NORM_EPSILON)


def _add_layer(node: Builder, layer: Layer, states: str, ranges: Ranges) -> str:
    def products(inputs: str, linear: nn.Linear, parts: int = 1) -> list[str]:
        return _add_products(node, inputs, linear, ranges[linear], parts)

    def normalised(change: str, before: str, norm: nn.LayerNorm) -> str:
        # The runtime's fused operator for this takes five times as long.
        inputs = (node("Add", change, before), array(norm.weight), array(norm.bias))
        return node("LayerNormalization", *inputs, epsilon=norm.eps)

    mixed = node(
        "MultiHeadAttention",
        *products(states, layer.query_key_value, parts=3),
        num_heads=layer.attention_heads,
        domain=RUNTIME_OPERATORS,
    )
    states = normalised(products(mixed, layer.attended)[0], states, layer.first_norm)
    expanded = node("Gelu", *products(states, layer.expand), domain=RUNTIME_OPERATORS)
    return normalised(products(expanded, layer.contract)[0], states, layer.second_norm)


def _add_products(
    node: Builder, inputs: str, linear: nn.Linear, bounds: tuple[np.ndarray, np.ndarray], parts: int
) -> list[str]:
    weight, (lowest, highest) = array(linear.weight).T, bounds
    reach = np.maximum(-lowest, highest).clip(1e-2)
    smoothing = reach**SMOOTHING / np.abs(weight).max(axis=1).clip(1e-4) ** (1 - SMOOTHING)
    low, high = min((lowest / smoothing).min(), 0), max((highest / smoothing).max(), 1e-6)
    step = np.float32((high - low) / 255)
    zero = np.uint8(round(-low / step))
    as_integers = node("QuantizeLinear", node("Mul", inputs, 1 / smoothing), step, zero)

    weight = weight * smoothing[:, None]
    scales = (np.abs(weight).max(axis=0) / MAX_WEIGHT).clip(1e-9)
    integers, bias = np.rint(weight / scales).astype(np.int8), array(linear.bias)
    return [
        node(
            "MatMulIntegerToFloat",
            *(as_integers, integers[:, columns], step, scales[columns]),
            *(zero, np.int8(0), bias[columns]),
            domain=RUNTIME_OPERATORS,
        )
        for columns in np.split(np.arange(len(scales)), parts)
    ]
