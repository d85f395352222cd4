"""The CNN as ONNX nodes, in float32."""

import numpy as np
import torch

from feedveil_export.bundle.graph.builder import Builder
from feedveil_export.student.cnn import Cnn


def array(tensor: torch.Tensor | None) -> np.ndarray:
    assert tensor is not None
    return tensor.detach().numpy()


def embedding_table(cnn: Cnn) -> np.ndarray:
    return array(cnn.embed(torch.arange(len(cnn.vectors))))


def add_detectors(node: Builder, cnn: Cnn, pieces: str) -> str:
    """From pieces [batch, length] to each detector's strongest match [batch, detectors]."""
    words = node("Gather", embedding_table(cnn), node("Unsqueeze", pieces, [0]))
    states = node("Transpose", words, perm=[0, 3, 1, 2])
    for layer in cnn.layers:
        assert isinstance(layer, torch.nn.Conv2d)
        reach = layer.dilation[1]
        weight, bias = array(layer.weight), array(layer.bias)
        change = node("Conv", states, weight, bias, dilations=[1, reach], pads=[0, reach, 0, reach])
        states = node("Add", states, node("Relu", change))
    weight, bias = array(cnn.detectors.weight)[:, :, None, None], array(cnn.detectors.bias)
    strongest = node("ReduceMax", node("Conv", states, weight, bias), [0, 3], keepdims=0)
    return node("Relu", node("Transpose", strongest))


def add_head(node: Builder, cnn: Cnn, matches: str) -> str:
    """Adds the output "features", and gives the name of the logits."""
    hidden = node("Gemm", matches, array(cnn.hidden.weight).T, array(cnn.hidden.bias))
    features = node("Relu", hidden, output="features")
    return node("Gemm", features, array(cnn.output.weight).T, array(cnn.output.bias))
