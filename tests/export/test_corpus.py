from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedveil_export.data.corpus import split_examples
from feedveil_export.data.example import Example
from feedveil_export.data.near_copies import NEAR_COPY, near_copies
from feedveil_export.data.written import ATTACKS, FOLDER, HARMLESS, WRITTEN, read_written

HELD_OUT = "Nobody at this school wants to sit with women like you"


@pytest.mark.parametrize(
    "copy",
    [
        HELD_OUT,
        "n0body at this SCHOOL wants to sit with women like you!!! https://example.com/a",
        "@someone nobody at this school wants to sit with muslims like you",
        "nobody at this college wants to sit with women like you",
        "honestly nobody at this school wants to sit with women like you lol",
    ],
)
@pytest.mark.parametrize("split", ["test", "validation"])
def test_no_copy_of_a_held_out_text_is_trained_on(copy, split):
    other = Example("nobody at this school has a locker", source="b")
    corpus = split_examples([Example(HELD_OUT, split=split, source="a"), Example(copy), other])
    assert corpus.train == [other]


def test_the_labelled_copy_is_kept_across_sources():
    labelled = Example("What a loser.", 1.0, source="b")
    assert split_examples([Example("what a LOSER", source="a"), labelled]).train == [labelled]


word_sets = st.frozensets(st.sampled_from("abcdefghij"), min_size=1)


@given(st.lists(word_sets, max_size=30), word_sets)
def test_the_index_finds_what_comparing_every_pair_finds(held, words):
    expected = any(len(words & other) / len(words | other) >= NEAR_COPY for other in held)
    assert near_copies([" ".join(words)], map(" ".join, held)).tolist() == [expected]


def test_the_written_corpus_has_every_kind_in_numbers():
    training = {e.text: e.kind for e in read_written() if e.split == "train"}
    counts = Counter(training.values())
    assert len(training) >= 15_000
    assert min(counts[kind] for kind in (*ATTACKS, *HARMLESS)) >= 400


def test_the_written_corpus_has_a_file_for_each_kind_and_no_line_twice():
    assert {file.stem for file in FOLDER.glob("train/*")} == {*ATTACKS, *HARMLESS}
    texts = Counter(e.text.casefold() for e in read_written() if e.source == WRITTEN)
    assert [text for text, count in texts.items() if count > 1] == []


def test_a_stock_phrase_in_a_real_sample_may_also_be_trained_on():
    held_out = [Example(text, split="test", source="conda") for text in ("shut up", HELD_OUT)]
    corpus = split_examples([*held_out, Example("shut up"), Example(HELD_OUT)])
    assert [example.text for example in corpus.train] == ["shut up"]
