"""Running a bundle: texts in, scores out."""

from collections.abc import Sequence

import numpy as np
import onnxruntime

from feedveil.bundle import Bundle
from feedveil.encoder import Encoder
from feedveil.errors import FeedveilError
from feedveil.windows import score_windows

# Texts tokenised at a time, which bounds memory.
CHUNK = 4096


def open_session(model: bytes) -> onnxruntime.InferenceSession:
    # For a program that started onnxruntime before importing Feedveil.
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # The graph is too small to split. To use more cores, call from more threads.
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


class Scorer:
    def __init__(self, bundle: Bundle) -> None:
        self.manifest = bundle.manifest
        try:
            self.encoder = Encoder(bundle.tokenizer.decode())
            self._session = open_session(bundle.model)
            self.score(["a first run shows that the parts fit"])
        except Exception as error:  # Neither library has an exception class of its own to catch.
            cause = " ".join(str(error).split())
            raise FeedveilError(
                f"The model bundle is damaged: it does not run ({cause})."
            ) from error

    def score(self, texts: Sequence[str]) -> np.ndarray:
        """A row for each text: its bullying score, then one for each category."""
        if len(texts) > CHUNK:
            return np.vstack(
                [self.score(texts[i : i + CHUNK]) for i in range(0, len(texts), CHUNK)]
            )
        manifest = self.manifest
        columns = 1 + len(manifest.categories)
        encoded = self.encoder.encode(texts)
        return score_windows(self._run, encoded, manifest.window, manifest.stride, columns)

    def _run(self, ids: np.ndarray, text_length: np.ndarray) -> np.ndarray:
        return self._session.run(["scores"], {"ids": ids, "text_length": text_length})[0]
