"""One ONNX graph from the CNN and the ensemble, exact or quantised."""

import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import onnx
from onnxruntime.quantization import quantize_dynamic

from feedveil_export.bundle.blend import TERMS, Blend
from feedveil_export.bundle.graph.builder import Builder
from feedveil_export.bundle.graph.cnn import add_detectors, add_head
from feedveil_export.bundle.graph.ensemble import MARGINS, PIECES, convert_ensemble
from feedveil_export.bundle.graph.integer_cnn import add_integer_detectors
from feedveil_export.bundle.graph.scores import add_scores, finished
from feedveil_export.bundle.word_signs import FOREIGN_FROM, word_signs
from feedveil_export.student.build import Student
from feedveil_export.support.int8_runner import quietly


def exact_first_stage(student: Student, blend: Blend) -> bytes:
    ensemble = convert_ensemble(student.ensemble)
    return _graph(student, blend, ensemble, lambda node: add_detectors(node, student.cnn, PIECES))


def first_stage(student: Student, blend: Blend, samples: Sequence[list[int]]) -> bytes:
    """The graph to ship: 8-bit tables and convolutions, with ranges fitted to `samples`."""
    window = student.recipe.window
    return _graph(
        student,
        blend,
        _with_byte_table(convert_ensemble(student.ensemble)),
        lambda node: add_integer_detectors(node, student.cnn, PIECES, window, samples),
    )


def _with_byte_table(model: onnx.ModelProto) -> onnx.ModelProto:
    with tempfile.TemporaryDirectory() as folder, quietly():
        path = Path(folder) / "model.onnx"
        # Despite the name, a table's scale is fixed.
        quantize_dynamic(model, path, op_types_to_quantize=["Gather"])
        return onnx.load(path)


def _graph(
    student: Student, blend: Blend, ensemble: onnx.ModelProto, add_matches: Callable[[Builder], str]
) -> bytes:
    node, vocabulary = Builder(""), student.vocabulary
    node("Gather", vocabulary.canonical, "ids", output=PIECES)
    node.nodes += ensemble.graph.node
    node.constants += ensemble.graph.initializer
    terms = node("Concat", add_head(node, student.cnn, add_matches(node)), MARGINS, axis=1)
    windows = node("Div", "text_length", float(student.recipe.window))
    excess = node("Log", node("Clip", windows, 1.0))
    score, categories, sensitive = add_scores(node, terms, excess, blend)
    signs = node(
        "ReduceSum", node("Gather", word_signs(vocabulary.pieces), PIECES), [1], keepdims=0
    )
    # Sensitive, then foreign. The second look reads both back from this row.
    marks = node("Add", signs, node("Gemm", sensitive, [[1.0, 0.0]], [0.0, -FOREIGN_FROM]))
    node("Concat", score, categories, marks, excess, terms, axis=1, output="scores")
    return finished(node, "text_length", 1, scores=TERMS.stop, features=student.recipe.features)
