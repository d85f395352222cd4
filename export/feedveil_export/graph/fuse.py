"""One ONNX graph from the student's parts, and its quantised form."""

import copy
import tempfile
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper
from onnxruntime.quantization import quantize_dynamic

from feedveil_export.example import CATEGORIES
from feedveil_export.frozen import quietly
from feedveil_export.graph.builder import OPSET, Builder
from feedveil_export.graph.cnn import add_cnn
from feedveil_export.graph.ensemble import MARGINS, PIECES, convert_ensemble
from feedveil_export.student.model import Student

# For measuring the parts alone.
PARTS = "parts"


def fuse(student: Student) -> onnx.ModelProto:
    """The graph of `Student.scores`."""
    node = Builder("")
    node("Gather", student.vocabulary.canonical, "ids", output=PIECES)
    ensemble = convert_ensemble(student.ensemble).graph
    node.nodes += ensemble.node
    node.constants += ensemble.initializer
    logits = add_cnn(node, student.cnn, PIECES)

    blend = student.blend
    cnn_logit = node("Slice", logits, [0], [1], [1])
    node("Concat", cnn_logit, MARGINS, axis=1, output=PARTS)
    windows = node("Div", "text_length", float(student.recipe.window))
    fill = node("Min", windows, 1.0)
    weighed = node("Concat", cnn_logit, node("Mul", MARGINS, node("Sub", 1.0, fill)), fill, axis=1)
    blended = node("Gemm", weighed, blend.weights[:, None], np.array([blend.intercept]))
    penalty = node("Mul", node("Log", node("Max", windows, 1.0)), blend.length_penalty)
    score = node("Sigmoid", node("Sub", blended, penalty))
    given = node("Sigmoid", node("Slice", logits, [1], [1 + len(CATEGORIES)], [1]))
    node("Concat", score, node("Mul", score, given), axis=1, output="scores")

    tensor, real = helper.make_tensor_value_info, TensorProto.FLOAT
    inputs = [
        tensor("ids", TensorProto.INT32, ["batch", "length"]),
        tensor("text_length", real, ["batch", 1]),
    ]
    widths = {"scores": 1 + len(CATEGORIES), "features": student.recipe.features, PARTS: 4}
    outputs = [tensor(name, real, ["batch", width]) for name, width in widths.items()]
    graph = helper.make_graph(node.nodes, "feedveil", inputs, outputs, node.constants)
    model = helper.make_model_gen_version(graph, opset_imports=[helper.make_opsetid("", OPSET)])
    onnx.checker.check_model(model, full_check=True)
    return model


def quantise(model: onnx.ModelProto) -> bytes:
    """Only the look-up tables, which are nearly all of the size. Quantised arithmetic would make
    a score depend on its batch, and differ between Python and the browser."""
    with tempfile.TemporaryDirectory() as folder, quietly():
        path = Path(folder) / "model.onnx"
        quantize_dynamic(copy.deepcopy(model), path, op_types_to_quantize=["Gather"])
        return path.read_bytes()
