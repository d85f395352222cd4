"""Finds cyberbullying in text, on this device."""

import os

from feedveil.detector import Detector, Verdict
from feedveil.errors import FeedveilError

# onnxruntime reports usage to Microsoft unless this is set before it starts.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

__all__ = ["Detector", "FeedveilError", "Verdict"]
