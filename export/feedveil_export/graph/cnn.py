"""The CNN as ONNX nodes, laid out for speed."""

import numpy as np
import torch

from feedveil_export.graph.builder import Builder
from feedveil_export.student.cnn import Cnn
from feedveil_export.teacher.scores import CATEGORY_COLUMNS


def _array(tensor: torch.Tensor | None) -> np.ndarray:
    assert tensor is not None
    return tensor.detach().numpy()


def add_cnn(node: Builder, cnn: Cnn, pieces: str) -> str:
    """Adds the output "features", and gives the name of the logits."""
    table = _array(cnn.embed(torch.arange(len(cnn.vectors))))
    # The whole batch is one image, a post to a column: a convolution then runs once over long
    # rows, which is far quicker than once for each short post.
    words = node("Gather", table, node("Unsqueeze", node("Transpose", pieces), [0]))
    states = node("Transpose", words, perm=[0, 3, 1, 2])
    for layer in cnn.layers:
        assert isinstance(layer, torch.nn.Conv2d)
        reach = layer.dilation[1]
        weight, bias = _array(layer.weight).swapaxes(2, 3), _array(layer.bias)
        change = node("Conv", states, weight, bias, dilations=[reach, 1], pads=[reach, 0, reach, 0])
        states = node("Add", states, node("Relu", change))
    weight, bias = _array(cnn.detectors.weight)[:, :, None, None], _array(cnn.detectors.bias)
    strongest = node("ReduceMax", node("Conv", states, weight, bias), [2], keepdims=0)
    pooled = node("Squeeze", node("Relu", strongest), [0])
    hidden = node("Gemm", pooled, _array(cnn.hidden.weight).T, _array(cnn.hidden.bias), transA=1)
    features = node("Relu", hidden, output="features")
    kept = slice(CATEGORY_COLUMNS.stop)
    return node("Gemm", features, _array(cnn.output.weight)[kept].T, _array(cnn.output.bias)[kept])
