"""One ONNX graph from the student's parts, and its quantised form."""

import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper
from onnxruntime.quantization import quantize_dynamic

from feedveil_export.example import CATEGORIES
from feedveil_export.frozen import quietly
from feedveil_export.graph.builder import OPSET, RUNTIME_OPERATORS, Builder
from feedveil_export.graph.cnn import add_detectors, add_head
from feedveil_export.graph.ensemble import MARGINS, PIECES, convert_ensemble
from feedveil_export.graph.integer_cnn import add_integer_detectors
from feedveil_export.student.cnn import EXPORTED, HOSTILITY
from feedveil_export.student.model import PART_COUNT, SHARES, Blend, Student
from feedveil_export.teacher.scores import BULLYING, CATEGORY_COLUMNS

# For measuring the parts alone.
PARTS = "parts"


def fuse(student: Student) -> onnx.ModelProto:
    """The exact graph of `Student.scores`."""
    ensemble = convert_ensemble(student.ensemble)
    return _graph(student, ensemble, lambda node: add_detectors(node, student.cnn, PIECES))


def quantised(student: Student, samples: Sequence[str]) -> bytes:
    """The graph to ship: 8-bit tables and convolutions, with ranges fitted to `samples`."""
    pieces, window = student.vocabulary.encode(samples), student.recipe.window
    return _graph(
        student,
        _with_byte_table(convert_ensemble(student.ensemble)),
        lambda node: add_integer_detectors(node, student.cnn, PIECES, window, pieces),
    ).SerializeToString()


def _with_byte_table(model: onnx.ModelProto) -> onnx.ModelProto:
    with tempfile.TemporaryDirectory() as folder, quietly():
        path = Path(folder) / "model.onnx"
        # Despite the name, a table's scale is fixed.
        quantize_dynamic(model, path, op_types_to_quantize=["Gather"])
        return onnx.load(path)


def _graph(
    student: Student, ensemble: onnx.ModelProto, add_matches: Callable[[Builder], str]
) -> onnx.ModelProto:
    node = Builder("")
    node("Gather", student.vocabulary.canonical, "ids", output=PIECES)
    node.nodes += ensemble.graph.node
    node.constants += ensemble.graph.initializer
    logits = add_head(node, student.cnn, add_matches(node))
    _add_scores(node, logits, student.blend, student.recipe.window)

    tensor, real = helper.make_tensor_value_info, TensorProto.FLOAT
    inputs = [
        tensor("ids", TensorProto.INT32, ["batch", "length"]),
        tensor("text_length", real, ["batch", 1]),
    ]
    widths = {"scores": 1 + len(CATEGORIES), "features": student.recipe.features, PARTS: PART_COUNT}
    outputs = [tensor(name, real, ["batch", width]) for name, width in widths.items()]
    graph = helper.make_graph(node.nodes, "feedveil", inputs, outputs, node.constants)
    model = helper.make_model_gen_version(graph, opset_imports=[helper.make_opsetid("", OPSET)])
    model.opset_import.append(helper.make_opsetid(RUNTIME_OPERATORS, 1))
    onnx.checker.check_model(model, full_check=True)
    return model


def _add_scores(node: Builder, logits: str, blend: Blend, window: int) -> None:
    """Each node costs a lone post a microsecond, so all that is linear is one product."""
    excess = node("Log", node("Clip", node("Div", "text_length", float(window)), 1.0))
    terms = node("Concat", logits, MARGINS, excess, axis=1)
    pick = np.eye(EXPORTED.stop + 4)
    parts = pick[:, [BULLYING, HOSTILITY, -4, -3, -2]]
    opinions = parts @ blend.weights - blend.length_penalty * pick[:, -1:]
    # The two opinions, then the categories as they are.
    weights = np.hstack([opinions, pick[:, CATEGORY_COLUMNS]])
    bias = np.concatenate([blend.intercepts, np.zeros(len(CATEGORIES))])
    chances = node("Sigmoid", node("Gemm", terms, weights, bias))
    score = node("MatMul", chances, np.pad(SHARES, (0, len(CATEGORIES)))[:, None])
    given = node("Slice", chances, [len(SHARES)], [len(bias)], [1])
    node("Concat", score, node("Mul", score, given), axis=1, output="scores")
    node("MatMul", terms, parts, output=PARTS)
