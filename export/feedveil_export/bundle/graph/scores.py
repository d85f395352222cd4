"""The nodes that end both graphs."""

import numpy as np
import onnx
from onnx import TensorProto, helper

from feedveil_export.bundle.blend import HOSTILITY_SHARE, LENGTH_PENALTY, SPARED_IF_GRAVE, Blend
from feedveil_export.bundle.graph.builder import OPSET, RUNTIME_OPERATORS, Builder
from feedveil_export.data.example import (
    BULLYING,
    CATEGORY_COLUMNS,
    HOSTILITY,
    OUTPUTS,
    SENSITIVE,
    URGENT_COLUMNS,
)


def add_scores(node: Builder, terms: str, excess: str, blend: Blend) -> tuple[str, str, str]:
    """As `Blend.scores`: the score, the categories' scores, and how sensitive the text is."""
    logits = node("Gemm", terms, blend.weights, blend.intercepts)
    gravest = node("ReduceMax", node("Gather", logits, URGENT_COLUMNS, axis=1), [1])
    # Each node costs a lone post a microsecond, so all that is linear is one product.
    each = LENGTH_PENALTY * np.isin(np.arange(OUTPUTS), (BULLYING, HOSTILITY))
    rate = node("Gemm", node("Sigmoid", gravest), SPARED_IF_GRAVE * each[None], -each)
    chances = node("Sigmoid", node("Add", logits, node("Mul", rate, excess)))
    shares = np.zeros((OUTPUTS, 1))
    shares[[BULLYING, HOSTILITY], 0] = 1 - HOSTILITY_SHARE, HOSTILITY_SHARE
    score = node("MatMul", chances, shares)
    given = node("Slice", chances, [CATEGORY_COLUMNS.start], [CATEGORY_COLUMNS.stop], [1])
    return score, node("Mul", score, given), node("Gather", chances, [SENSITIVE], axis=1)


def finished(node: Builder, beside: str, beside_width: int, **widths: int) -> bytes:
    """A graph from "ids" and one other input to outputs of these widths."""
    tensor, real = helper.make_tensor_value_info, TensorProto.FLOAT
    inputs = [
        tensor("ids", TensorProto.INT32, ["batch", "length"]),
        tensor(beside, real, ["batch", beside_width]),
    ]
    outputs = [tensor(name, real, ["batch", width]) for name, width in widths.items()]
    graph = helper.make_graph(node.nodes, "feedveil", inputs, outputs, node.constants)
    model = helper.make_model_gen_version(graph, opset_imports=[helper.make_opsetid("", OPSET)])
    model.opset_import.append(helper.make_opsetid(RUNTIME_OPERATORS, 1))
    onnx.checker.check_model(model)
    return model.SerializeToString()
