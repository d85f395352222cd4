"""A random forest on the CNN's last hidden layer, in place of its linear head or beside it."""

import time
from collections.abc import Sequence

import numpy as np
from scipy.special import logit
from skl2onnx import to_onnx
from sklearn.ensemble import RandomForestClassifier

from feedveil.bundle import MODEL, Bundle
from feedveil.scorer import open_session
from feedveil_export.support.batching import batches_by_length


def cnn_features(bundle: Bundle, ids: Sequence[Sequence[int]]) -> np.ndarray:
    """The graph's `features` for each text's first window. An empty text has zeros."""
    session = open_session(bundle.files[MODEL])
    windows = [row[: bundle.manifest.window] for row in ids]
    width = next(output.shape[1] for output in session.get_outputs() if output.name == "features")
    features = np.zeros((len(ids), width), np.float32)
    for rows in batches_by_length([len(row) for row in windows], max_tokens=2048):
        batch = np.array([windows[row] for row in rows], np.int32)
        lengths = np.full((len(rows), 1), batch.shape[1], np.float32)
        features[rows] = session.run(["features"], {"ids": batch, "text_length": lengths})[0]
    return features


def fit_forest(
    features: np.ndarray, labels: np.ndarray, weights: np.ndarray, trees: int, leaf: int
) -> bytes:
    """As the ONNX graph that a bundle would carry."""
    # Each tree sees a quarter of the rows, which makes it smaller and four times as quick to grow.
    forest = RandomForestClassifier(
        trees, min_samples_leaf=leaf, max_samples=len(labels) // 4, random_state=0
    )
    forest.fit(features, labels.astype(int), sample_weight=weights)
    return to_onnx(forest, features[:1], options={"zipmap": False}).SerializeToString()


def run_forest(graph: bytes, features: np.ndarray) -> tuple[np.ndarray, float]:
    """Its logits as a column, and the processor seconds that they took."""
    session = open_session(graph)
    start = time.process_time()
    shares = session.run(["probabilities"], {"X": features})[0][:, 1:]
    return logit(shares.clip(0.002, 0.998)), time.process_time() - start
