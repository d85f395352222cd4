"""The batched loop gives each text what the steps in docs/bundle.md give it alone."""

import re
from itertools import pairwise
from unittest.mock import patch

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from feedveil import stages
from feedveil.cuts import Cuts, window_starts
from feedveil.packed import pack
from feedveil.stages import MOST_SECOND_LOOKS, Stages

# As characters, these mean something in a pattern.
ENDS, LINE_BREAK, FILLER = [ord("^"), ord("]"), ord("\\"), 0], ord("-"), 7
ids = st.sampled_from([*ENDS, LINE_BREAK, FILLER]) | st.integers(0, 70_000)
texts = st.lists(st.lists(ids, max_size=30), max_size=12)
sizes = st.integers(1, 12)


def first(ids, text_length):
    """Its scores give away the ids, their order, and the text's length. The third is grave."""
    mixed = (ids + 1) @ np.arange(1, ids.shape[1] + 1)
    columns = [mixed % 997, mixed % 89, mixed % 83 + mixed % 9973 / 1e4, text_length[:, 0]]
    return np.column_stack(columns).astype(np.float32)


def second(ids, rows):
    return np.column_stack([rows[:, 0] * 7 % 500, ids.min(axis=1), rows[:, 3]]).astype(np.float32)


@given(st.integers(0, 500), st.integers(1, 70), st.integers(1, 70))
def test_windows_cover_every_token_and_stay_inside(length, window, stride):
    starts = window_starts(length, window, min(stride, window))
    covered = {i for start in starts for i in range(start, min(start + window, length))}
    assert covered == set(range(length))
    assert starts == sorted(set(starts))
    assert all(start == 0 or start + window <= length for start in starts)


def parts_of(ids):
    ends = [*ENDS, LINE_BREAK]
    starts = [i for i, id in enumerate(ids) if id not in ends and (i == 0 or ids[i - 1] in ends)]
    breaks = [-1, *(i for i, id in enumerate(ids) if id == LINE_BREAK), len(ids)]
    lines = (ids[start + 1 : end] for start, end in pairwise(breaks))
    parts = [ids, *lines, *(ids[start:end] for start, end in pairwise([*starts, len(ids)]))]
    return dict.fromkeys(tuple(i for i in part if i not in (FILLER, LINE_BREAK)) for part in parts)


def by_the_steps(ids, cuts, floor, gate):
    def read(piece, length):
        return piece, first(np.array([piece]), np.array([[length]]))[0]

    whole, window = [id for id in ids if id != LINE_BREAK], cuts.window
    starts = window_starts(len(whole), window, cuts.stride)
    readings = [read(whole[start : start + window], len(whole)) for start in starts]
    strewn = re.search("f(w{1,3}f){3}", "".join("wf"[id == FILLER] for id in ids))
    if strewn or LINE_BREAK in ids or any(row[0] >= floor for _, row in readings):
        for part in parts_of(ids):
            if 0 < len(part) <= window and list(part) != whole:
                is_long = len(whole) > window
                _, row = reading = read(part, len(whole) * (window / len(part) if is_long else 1))
                readings += [reading] if is_long or row[2] >= row[1] else []
    scores = np.max([np.zeros(4), *(row for _, row in readings)], axis=0)
    doubts = sorted((r for r in readings if r[1][0] >= gate), key=lambda r: -r[1][0] - r[1][2])
    if doubts := doubts[:MOST_SECOND_LOOKS]:
        scores[:3] = np.max([second(np.array([p]), row[None])[0] for p, row in doubts], axis=0)
    return scores.tolist()


@given(texts, sizes, sizes, st.integers(1, 60), *[st.sampled_from([1, 700, 1000])] * 2)
def test_batching_changes_no_score(texts, window, stride, tokens, floor, gate):
    cuts = Cuts(window, min(stride, window), [LINE_BREAK], ENDS, [FILLER])

    def bounded(ids, text_length):
        assert ids.size <= max(tokens, window)
        return first(ids, text_length)

    loop = Stages(bounded, second, cuts, 4, 2, [2], floor, gate)
    with patch.object(stages, "BATCH_TOKENS", tokens):
        together = loop.score([*map(pack, texts)]).tolist()
        singly = [loop.score([pack(ids)])[0].tolist() for ids in texts]
    assert together == singly == [by_the_steps(ids, cuts, floor, gate) for ids in texts]
