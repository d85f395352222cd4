import numpy as np
import pytest

from feedveil_study.neural.cleaning import stems
from feedveil_study.neural.glove import cooccurrences
from feedveil_study.neural.word_vectors import FASTTEXT, GLOVE, WORD2VEC, embedding
from support.study import MARKERS
from support.study_parts import from_planted_pool, plant_pool


def test_cleaning_keeps_only_the_stems_of_words_that_say_something():
    text = "The BULLIES were running at 5pm!! HTTP://t.co/Abc #losers it's"
    assert stems(text) == ["bulli", "run", "pm", "loser"]


def test_words_meet_by_their_distance_and_never_across_texts():
    counts = cooccurrences([[0, 1, 2], [3, 0]], words=4, window=5).toarray()
    assert counts.tolist() == [[0, 1, 0.5, 1], [1, 0, 1, 0], [0.5, 1, 0, 0], [1, 0, 0, 0]]


@pytest.mark.parametrize("vectors", [WORD2VEC, FASTTEXT, GLOVE], ids=lambda v: v.method)
def test_the_nearest_word_is_one_used_in_the_same_texts(vectors, monkeypatch):
    plant_pool(monkeypatch)
    vocabulary, table = embedding([], from_planted_pool(vectors))
    groups = [
        (vocabulary.places[stem], group)
        for group, markers in enumerate(MARKERS)
        for stem in stems(" ".join(markers))
    ]
    places, group = np.array(groups).T
    likeness = table[places] @ table[places].T
    np.fill_diagonal(likeness, -np.inf)
    # By chance it would be 0.13.
    assert np.mean(group[likeness.argmax(1)] == group) > 0.6
