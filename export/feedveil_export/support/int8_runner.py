"""A trained transformer as int8 ONNX, which reads text twice as fast as PyTorch on a processor."""

import logging
import tempfile
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import onnxruntime
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic

from feedveil.files import replacing
from feedveil_export.support.batching import batches_by_length
from feedveil_export.support.folders import cache_folder


@contextmanager
def quietly() -> Iterator[None]:
    """The exporter and the quantiser both give advice that does not apply to our graphs."""
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(logging.NOTSET)


class Int8Runner:
    def __init__(self, name: str, build: Callable[[], torch.nn.Module]) -> None:
        """`build` runs only the first time. Its model takes ids of one length, with no padding."""
        path = cache_folder("int8") / f"{name}-int8.onnx"
        if not path.exists():
            with tempfile.TemporaryDirectory() as folder, replacing(path) as partial, quietly():
                exact = Path(folder) / "exact.onnx"
                torch.onnx.export(
                    build().eval(),
                    (torch.ones(2, 8, dtype=torch.long),),
                    exact,
                    input_names=["ids"],
                    dynamic_axes={"ids": {0: "batch", 1: "length"}},
                    dynamo=False,
                )
                quantize_dynamic(exact, partial, weight_type=QuantType.QInt8)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = torch.get_num_threads()
        self._session = onnxruntime.InferenceSession(path, options)

    def __call__(self, ids: Sequence[list[int]]) -> np.ndarray:
        """The model's outputs side by side, a row for each text."""
        batches = batches_by_length([len(row) for row in ids], max_tokens=768)
        outputs = [
            np.hstack(self._session.run(None, {"ids": np.array([ids[row] for row in rows])}))
            for rows in batches
        ]
        return np.vstack(outputs)[np.argsort(np.concatenate(batches))].astype(np.float16)
