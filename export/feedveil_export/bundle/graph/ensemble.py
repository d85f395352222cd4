"""The skl2onnx converter for the ensemble.

skl2onnx's own text pipeline works on strings: it needs a system locale, drops emoji and builds a
dense vector for each post. This one looks up each n-gram's weights from the token ids.
"""

from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper
from skl2onnx import convert_sklearn, update_registered_converter
from skl2onnx.common.data_types import FloatTensorType, Int32TensorType

from feedveil_export.bundle.graph.builder import OPSET, Builder
from feedveil_export.student.ensemble import BIGRAM_FACTOR, NgramEnsemble

PIECES, MARGINS = "pieces", "margins"


def _shapes(operator: Any) -> None:
    operator.outputs[0].type = FloatTensorType([None, 3])


def _convert(scope: Any, operator: Any, container: Any) -> None:
    ensemble: NgramEnsemble = operator.raw_operator
    weights, intercepts = ensemble.linear_form()
    idf = ensemble.tfidf_.idf_[:, None]
    table = np.hstack([weights * idf, idf**2])
    # The quantiser has one scale for the whole table, so give each column the same range.
    ranges = np.abs(table).max(axis=0)

    node = Builder("ensemble_")
    ids = operator.inputs[0].full_name
    firsts, seconds = node("Slice", ids, [0], [-1], [1]), node("Slice", ids, [1], [2**31], [1])
    pairs = node("Add", node("Mul", firsts, np.int32(BIGRAM_FACTOR)), seconds)
    bigrams = node("Add", node("Mod", pairs, np.int32(ensemble.buckets)), np.int32(ensemble.pieces))
    rows = node("Gather", table / ranges, node("Concat", ids, bigrams, axis=1))
    sums = node("Mul", node("ReduceSum", rows, [1], keepdims=0), ranges)
    norm = node("Sqrt", node("Max", node("Slice", sums, [3], [4], [1]), 1.0))
    scaled = node("Div", node("Slice", sums, [0], [3], [1]), norm)
    node("Add", scaled, intercepts, output=operator.outputs[0].full_name)

    for constant in node.constants:
        values = numpy_helper.to_array(constant)
        container.add_initializer(
            constant.name, constant.data_type, list(values.shape), values.ravel()
        )
    for step in node.nodes:
        attributes = {a.name: helper.get_attribute_value(a) for a in step.attribute}
        container.add_node(
            step.op_type,
            list(step.input),
            list(step.output),
            name=step.name,
            op_version=OPSET,
            **attributes,
        )


def _outputs(scope: Any, model: Any, inputs: Any, custom_parsers: Any = None) -> Any:
    operator = scope.declare_local_operator("FeedveilNgramEnsemble", model)
    operator.inputs = inputs
    operator.outputs.append(scope.declare_local_variable(MARGINS, FloatTensorType()))
    return operator.outputs


update_registered_converter(
    NgramEnsemble, "FeedveilNgramEnsemble", _shapes, _convert, parser=_outputs
)


def convert_ensemble(ensemble: NgramEnsemble) -> onnx.ModelProto:
    """From PIECES [batch, length] to MARGINS [batch, 3]."""
    inputs = [(PIECES, Int32TensorType([None, None]))]
    return convert_sklearn(ensemble, "ensemble", inputs, target_opset=OPSET)
