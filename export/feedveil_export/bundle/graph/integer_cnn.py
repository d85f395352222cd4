"""The CNN's convolutions in 8-bit integers, which run three times as fast as in float32.

Every scale is fixed here, so a score never depends on its batch. Sums are exact, and each is
rounded after one float32 multiplication, so all processors and the browser get the same bytes.
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np
import torch

from feedveil_export.bundle.graph.builder import RUNTIME_OPERATORS, Builder
from feedveil_export.bundle.graph.cnn import array, embedding_table
from feedveil_export.student.cnn import Cnn

# Processors without VNNI add pairs of products in 16 bits, and 2 * 255 * 64 still fits.
MAX_WEIGHT = 64
# The byte that stands for 0 in a state. Layers only add, so states reach further up than down.
ZERO = 64
# Room above the samples' highest values. Anything beyond it is clipped.
HEADROOM = 1.3
SAMPLE_ROW = 16
_UNIT = np.float32(1)


def add_integer_detectors(
    node: Builder, cnn: Cnn, pieces: str, window: int, samples: Sequence[list[int]]
) -> str:
    """As `add_detectors`. The scales are fitted to `samples`, which are texts as pieces."""
    table = embedding_table(cnn)
    highest_state, highest_match = _highest_values(cnn, table, samples)
    # A channel keeps its step through all layers, so a residual sum needs no rounding.
    step = np.maximum(-table.min(axis=0) / ZERO, HEADROOM * highest_state / (255 - ZERO))
    match_step = HEADROOM * highest_match / 255
    state_scale, rectified_scale = (_UNIT, np.uint8(ZERO)), (_UNIT, np.uint8(0))

    def rectified(
        states: str, weight: np.ndarray, bias: np.ndarray, output_step: np.ndarray, reach: int
    ) -> str:
        weight = weight * step[:, None, None]
        scale = (np.abs(weight).max(axis=(1, 2, 3)) / MAX_WEIGHT).clip(1e-7)
        return node(
            "QLinearConv",
            *(states, *state_scale),
            np.rint(weight / scale[:, None, None, None]).astype(np.int8),
            *(scale / output_step, np.int8(0)),
            # Clipping to a byte whose zero is 0 is the ReLU.
            *rectified_scale,
            np.rint(bias / scale).astype(np.int32),
            dilations=[1, max(reach, 1)],
            pads=[0, reach, 0, reach],
            channels_last=1,
            domain=RUNTIME_OPERATORS,
        )

    # The whole batch is one image, a post to a row.
    rows = (np.rint(table / step) + ZERO).clip(0, 255).astype(np.uint8)
    states = node("Gather", rows, node("Unsqueeze", pieces, [0]))
    for layer in cnn.layers:
        assert isinstance(layer, torch.nn.Conv2d)
        change = rectified(states, array(layer.weight), array(layer.bias), step, layer.dilation[1])
        addends = (states, *state_scale, change, *rectified_scale)
        states = node("QLinearAdd", *addends, *state_scale, domain=RUNTIME_OPERATORS)
    weight, bias = array(cnn.detectors.weight)[:, :, None, None], array(cnn.detectors.bias)
    # ReduceMax takes six times as long on bytes.
    strongest = node(
        "NhwcMaxPool",
        rectified(states, weight, bias, match_step, 0),
        kernel_shape=[1, window],
        strides=[1, window],
        auto_pad="SAME_UPPER",
        domain=RUNTIME_OPERATORS,
    )
    return node("DequantizeLinear", node("Flatten", strongest, axis=2), match_step, axis=1)


@torch.inference_mode()
def _highest_values(
    cnn: Cnn, table: np.ndarray, samples: Sequence[list[int]]
) -> tuple[np.ndarray, np.ndarray]:
    """Of each channel's last state, and of each detector."""
    pieces = np.fromiter(chain.from_iterable(samples), int)
    rows = np.resize(pieces, (len(pieces) // SAMPLE_ROW + 1, 1, SAMPLE_ROW))
    highest_states, highest_matches = [], []
    for batch in np.array_split(rows, len(rows) // 256 + 1):
        states = torch.from_numpy(table[batch]).permute(0, 3, 1, 2)
        for layer in cnn.layers:
            states = states + layer(states).relu()
        states = states.permute(0, 2, 3, 1).flatten(0, 2)
        highest_states.append(states.amax(0).numpy())
        highest_matches.append(cnn.detectors(states).amax(0).numpy())
    # A detector that never fired still needs a range.
    matches = np.max(highest_matches, axis=0)
    return np.max(highest_states, axis=0), matches.clip(max(matches.mean() / 2, 1e-3))
