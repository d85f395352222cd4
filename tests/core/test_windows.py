from itertools import pairwise
from unittest.mock import patch

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from feedveil import windows
from feedveil.windows import Cuts, score_windows, window_starts

# As characters, these mean something in a pattern.
ENDS = [ord("^"), ord("]"), ord("\\"), ord("-"), 0]
texts = st.lists(st.lists(st.sampled_from(ENDS) | st.integers(0, 70_000), max_size=30), max_size=12)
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


def sentences_of(ids):
    starts = [i for i, id in enumerate(ids) if id not in ENDS and (i == 0 or ids[i - 1] in ENDS)]
    return [ids[start:end] for start, end in pairwise([*starts, len(ids)])]


def highest(parts_and_lengths):
    rows = [telling_model(np.array([ids]), np.array([[n]]))[0] for ids, n in parts_and_lengths]
    return np.max([np.zeros(4), *rows], axis=0)


@given(texts, sizes, sizes, st.integers(1, 60), st.sampled_from([0, 700, 1000]))
def test_batching_gives_each_text_the_highest_of_its_own_parts(
    texts, window, stride, tokens, floor
):
    cuts = Cuts(window, min(stride, window), ENDS, floor)
    expected = []
    for ids in texts:
        starts = window_starts(len(ids), window, cuts.stride)
        parts = [(ids[start : start + window], len(ids)) for start in starts]
        if len(ids) > window and highest(parts)[0] >= floor:
            fitting = (sentence for sentence in sentences_of(ids) if len(sentence) <= window)
            parts += [(sentence, len(ids) * window / len(sentence)) for sentence in fitting]
        expected.append(highest(parts).tolist())

    def bounded_model(ids, text_length):
        assert ids.size <= max(tokens, window)
        return telling_model(ids, text_length)

    with patch.object(windows, "BATCH_TOKENS", tokens):
        together = score_windows(bounded_model, texts, cuts, 4)
        singly = [score_windows(bounded_model, [ids], cuts, 4)[0] for ids in texts]
    assert together.tolist() == [row.tolist() for row in singly] == expected
