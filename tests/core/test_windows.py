from unittest.mock import patch

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from feedveil import windows
from feedveil.windows import score_windows, window_starts

texts = st.lists(st.lists(st.integers(0, 70_000), max_size=30), max_size=12)
sizes = st.integers(1, 12)


def telling_model(ids, text_length):
    """Its scores give away the ids, their order, and both lengths."""
    places = np.arange(1, ids.shape[1] + 1)
    columns = [
        ids @ places % 997,
        ids.min(axis=1),
        text_length[:, 0],
        np.full(len(ids), places[-1]),
    ]
    return np.column_stack(columns).astype(np.float32)


@given(st.integers(0, 500), st.integers(1, 70), st.integers(1, 70))
def test_windows_cover_every_token_and_stay_inside(length, window, stride):
    starts = window_starts(length, window, min(stride, window))
    covered = {i for start in starts for i in range(start, min(start + window, length))}
    assert covered == set(range(length))
    assert starts == sorted(set(starts))
    assert all(start == 0 or start + window <= length for start in starts)


@given(texts, sizes, sizes, st.integers(1, 60))
def test_batching_gives_each_text_the_highest_of_its_own_windows(texts, window, stride, tokens):
    stride = min(stride, window)
    expected = np.zeros((len(texts), 4))
    for row, ids in enumerate(texts):
        for start in window_starts(len(ids), window, stride):
            alone = telling_model(np.array([ids[start : start + window]]), np.array([[len(ids)]]))
            expected[row] = np.maximum(expected[row], alone[0])

    def bounded_model(ids, text_length):
        assert ids.size <= max(tokens, window)
        return telling_model(ids, text_length)

    with patch.object(windows, "BATCH_TOKENS", tokens):
        together = score_windows(bounded_model, texts, window, stride, 4)
        singly = [score_windows(bounded_model, [ids], window, stride, 4)[0] for ids in texts]
    assert together.tolist() == [row.tolist() for row in singly] == expected.tolist()
