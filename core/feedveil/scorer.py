"""Running a bundle: texts in, scores out."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from feedveil.bundle import Bundle
from feedveil.encoder import Encoder
from feedveil.errors import FeedveilError

if TYPE_CHECKING:
    from numpy import ndarray
    from onnxruntime import InferenceSession


def open_session(model: bytes) -> "InferenceSession":
    import onnxruntime

    # For a program that started onnxruntime before importing Feedveil.
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # The graph is too small to split. To use more cores, call from more threads.
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


class Scorer:
    def __init__(self, bundle: Bundle) -> None:
        self.manifest = manifest = bundle.manifest
        try:
            # Building the tokenizer takes as long as importing NumPy and the runtime: overlap them.
            with ThreadPoolExecutor(1) as pool:
                encoder = pool.submit(Encoder, bundle.tokenizer.decode())
                from feedveil.windows import Cuts, score_packed

                self._shape = (Cuts.of(manifest), 1 + len(manifest.categories))
                self._score_packed = score_packed
                self._session = open_session(bundle.model)
                self.encoder = encoder.result()
            self.score(["a first run shows that the parts fit", ""])
        except ImportError:
            raise
        except Exception as error:  # Neither library has an exception class of its own to catch.
            cause = " ".join(str(error).split())
            raise FeedveilError(
                f"The model bundle is damaged: it does not run ({cause})."
            ) from error

    def score(self, texts: Sequence[str]) -> "ndarray":
        """A row for each text: its bullying score, then one for each category."""
        return self._score_packed(self._run, self.encoder.packed(texts), *self._shape)

    def _run(self, ids: "ndarray", text_length: "ndarray") -> "ndarray":
        return self._session.run(["scores"], {"ids": ids, "text_length": text_length})[0]
