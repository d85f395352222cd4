"""The 8-bit convolutions, on networks of random weights and of several shapes."""

import numpy as np
import pytest
import torch
from onnx import TensorProto, helper, numpy_helper

from feedveil.scorer import open_session
from feedveil_export.bundle.graph.builder import OPSET, RUNTIME_OPERATORS, Builder
from feedveil_export.bundle.graph.cnn import add_detectors
from feedveil_export.bundle.graph.integer_cnn import add_integer_detectors
from feedveil_export.recipe import Recipe
from feedveil_export.student.cnn import Cnn

PIECES, WINDOW = 200, 24


def runnable(node, output):
    graph = helper.make_graph(
        node.nodes,
        "detectors",
        [helper.make_tensor_value_info("ids", TensorProto.INT32, [None, None])],
        [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)],
        node.constants,
    )
    operators = [helper.make_opsetid("", OPSET), helper.make_opsetid(RUNTIME_OPERATORS, 1)]
    model = helper.make_model(graph, opset_imports=operators, ir_version=8)
    session = open_session(model.SerializeToString())
    return lambda ids: session.run(None, {"ids": ids})[0]


@pytest.mark.parametrize(
    ("width", "dilations", "detectors"), [(64, (1, 2, 4), 256), (10, (3,), 7), (32, (1, 1, 8), 40)]
)
def test_bytes_follow_float32_and_no_row_depends_on_its_batch(width, dilations, detectors):
    torch.manual_seed(width)
    chance = np.random.default_rng(width)
    recipe = Recipe(width=width, dilations=dilations, detectors=detectors)
    cnn = Cnn(chance.normal(size=(PIECES, 12)).astype(np.float32), recipe).eval()
    samples = chance.integers(PIECES, size=(200, 20)).tolist()
    floats, integers = Builder(""), Builder("")
    exact = runnable(floats, add_detectors(floats, cnn, "ids"))
    rounded = runnable(integers, add_integer_detectors(integers, cnn, "ids", WINDOW, samples))

    for length in range(1, WINDOW + 1):
        ids = chance.integers(PIECES, size=(9, length), dtype=np.int32)
        together, expected = rounded(ids), exact(ids)
        assert np.abs(together - expected).max() < 0.06 * expected.max()
        assert np.array_equal(together, np.vstack([rounded(row[None]) for row in ids]))

    # Without VNNI, a pair of products must fit in 16 bits.
    weights = [numpy_helper.to_array(c) for c in integers.constants if c.data_type == c.INT8]
    assert 2 * 255 * max(int(np.abs(weight).max()) for weight in weights) < 2**15
