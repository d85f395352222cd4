"""The paper's Table 1, as far as a text alone gives it."""

import string
import tomllib
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.preprocessing import MaxAbsScaler
from textblob.en import parser, sentiment

from feedveil_study import lexicons
from feedveil_study.ann_drl.normalisation import normalise
from feedveil_study.selection import best_columns

Features = dict[str, float]

WORD_LISTS = {
    name: lexicons.word_set(words)
    for name, words in tomllib.loads(
        Path(__file__).with_name("word_lists.toml").read_text("utf-8")
    ).items()
}
# By the first two letters of a Penn Treebank tag.
PARTS_OF_SPEECH = {"NN": "noun", "PR": "pronoun", "JJ": "adjective"}


def describe(text: str) -> Features:
    """Only the features that are not zero."""
    words, abbreviations, unknown = normalise(text)
    found: dict[str, float] = {
        **Counter(f"word: {word}" for word in words),
        **Counter(f"pair: {first} {second}" for first, second in pairwise(words)),
        **Counter(PARTS_OF_SPEECH.get(tag[:2], "other word") for _, tag in parser.find_tags(words)),
        **{name: sum(word in listed for word in words) for name, listed in WORD_LISTS.items()},
        **_sentiment(words),
        "one person": sum(word in lexicons.SECOND_PERSON for word in words),
        "repetition": len(words) - len(set(words)),
        "unknown words": unknown,
        "abbreviations": abbreviations,
        "other scripts": sum(not word.isascii() for word in words),
        "mentions": text.count("@"),
        "hashtags": text.count("#"),
        "capitals": sum(map(str.isupper, text)) / max(len(text), 1),
        "punctuation": sum(map(text.count, string.punctuation)),
        "exclamations": text.count("!"),
        "questions": text.count("?"),
    }
    return {name: value for name, value in found.items() if value}


def _sentiment(words: list[str]) -> Features:
    polarity, subjectivity = sentiment(words)
    foul = [lexicons.foul_words()[word] for word in words if word in lexicons.foul_words()]
    abusive = len(foul) + sum(word in WORD_LISTS["insult"] for word in words)
    addressed = not lexicons.SECOND_PERSON.isdisjoint(words)
    return {
        "positive": max(polarity, 0),
        "negative": max(-polarity, 0),
        "subjective": subjectivity,
        "foul words": len(foul),
        "foul severity": max((word.severity for word in foul), default=0),
        **Counter(f"foul: {word.category}" for word in foul),
        "direct abuse" if addressed else "indirect abuse": abusive,
    }


class Selected:
    """The best features of the training rows, each scaled to run from 0 to 1 there."""

    def __init__(self, rows: Sequence[Features], labels: np.ndarray, ranking: str, count: int):
        self._columns = DictVectorizer(dtype=np.float32)
        every = sparse.csr_array(self._columns.fit_transform(rows)).log1p()
        self._columns.restrict(np.sort(best_columns(ranking, count, every, labels)), indices=True)
        self._scaler = MaxAbsScaler().fit(self._columns.transform(rows).log1p())

    def matrix(self, rows: Sequence[Features]) -> sparse.csr_array:
        return sparse.csr_array(self._scaler.transform(self._columns.transform(rows).log1p()))
