"""Rebuilds the model bundle: data sets, teacher, student, ONNX."""

# First, so that onnxruntime's telemetry is off before any module here starts it.
import feedveil  # noqa: F401
