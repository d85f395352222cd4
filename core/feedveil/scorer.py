"""Running a bundle: texts in, scores out."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from feedveil.bundle import MODEL, SECOND_LOOK, TOKENIZER, Bundle
from feedveil.cuts import Cuts
from feedveil.encoder import Encoder
from feedveil.errors import FeedveilError
from feedveil.spellings import other_spellings

if TYPE_CHECKING:
    from numpy import ndarray
    from onnxruntime import InferenceSession


def open_session(model: bytes) -> "InferenceSession":
    import onnxruntime

    # For a program that started onnxruntime before importing Feedveil.
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # The graphs are too small to split. To use more cores, call from more threads.
    options.intra_op_num_threads = 1
    # Nearly every batch has a new shape, so a memory plan would be made and never used again.
    options.enable_mem_pattern = False
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


@contextmanager
def _blaming_the_bundle() -> Iterator[None]:
    try:
        yield
    except ImportError:
        raise
    except Exception as error:  # Neither library has an exception class of its own to catch.
        cause = " ".join(str(error).split())
        raise FeedveilError(f"The model bundle is damaged: it does not run ({cause}).") from error


class Scorer:
    def __init__(self, bundle: Bundle, fast: bool = False) -> None:
        self.manifest = manifest = bundle.manifest
        self._second_look = b"" if fast else bundle.files.get(SECOND_LOOK, b"")
        # Building the tokenizer takes as long as importing NumPy and the runtime: overlap them.
        with _blaming_the_bundle(), ThreadPoolExecutor(1) as pool:
            encoder = pool.submit(Encoder, bundle.files[TOKENIZER].decode())
            import numpy as np

            from feedveil.stages import Stages

            self._session = open_session(bundle.files[MODEL])
            self.encoder = encoder.result()
            width = self._first(np.ones((1, 1), np.int32), np.ones((1, 1), np.float32)).shape[1]
            if width <= len(manifest.categories):
                raise ValueError("it has too few scores")
            self.stages = Stages(
                self._first,
                self._second if self._second_look else None,
                Cuts.of(manifest),
                width,
                len(manifest.categories),
                [1 + manifest.categories.index(name) for name in manifest.urgent],
                manifest.sentence_floor,
                manifest.second_look_from,
            )

    def score(self, texts: Sequence[str], first_only: bool = False) -> "ndarray":
        """A row for each text, in the columns that docs/bundle.md lists."""
        others = [
            (row, spelling)
            for row, text in enumerate(texts)
            if "@" in text or not text.isascii()
            for spelling in other_spellings(text)
        ]
        spelt = [*texts, *(spelling for _, spelling in others)] if others else texts
        scores = self.stages.score(self.encoder.packed(spelt), first_only)
        for place, (row, _) in enumerate(others, len(texts)):
            scores[row] = scores[[row, place]].max(axis=0)
        return scores[: len(texts)]

    def _first(self, ids: "ndarray", text_length: "ndarray") -> "ndarray":
        return self._session.run(["scores"], {"ids": ids, "text_length": text_length})[0]

    def _second(self, ids: "ndarray", first: "ndarray") -> "ndarray":
        return self._second_session.run(["scores"], {"ids": ids, "first": first})[0]

    @cached_property
    def _second_session(self) -> "InferenceSession":
        """Opened when it is first needed, which spares most single checks the wait."""
        with _blaming_the_bundle():
            return open_session(self._second_look)
