"""TF-IDF that gives more weight to the words of bullying."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize

from feedveil_study import lexicons

# No word can be spelt like these.
YOU, OTHERS, FOUL = "<second person>", "<other pronoun>", "<foul word>"


def with_groups(text: str) -> list[str]:
    """Its words, and a term shared by the whole group for each pronoun and each foul word."""
    words = lexicons.words_of(text)
    groups = {
        YOU: lexicons.SECOND_PERSON,
        OTHERS: lexicons.OTHER_PRONOUNS,
        FOUL: lexicons.foul_words().keys(),
    }
    return words + [term for term, members in groups.items() for word in words if word in members]


class WeightedTfidf(TransformerMixin, BaseEstimator):
    """Foul words and the three group terms are multiplied by `weight`."""

    def __init__(self, weight: float = 2, groups: bool = True) -> None:
        self.weight = weight
        self.groups = groups

    def fit(self, texts: Sequence[str], labels: object = None) -> Self:
        analyser = with_groups if self.groups else lexicons.words_of
        self.tfidf_ = TfidfVectorizer(analyzer=analyser, norm=None).fit(texts)
        heavy = {YOU, OTHERS, FOUL, *lexicons.foul_words()}
        marked = [term in heavy for term in self.tfidf_.get_feature_names_out()]
        self.scale_ = sparse.diags_array(np.where(marked, self.weight, 1.0))
        return self

    def transform(self, texts: Sequence[str]) -> sparse.csr_array:
        return normalize(self.tfidf_.transform(texts) @ self.scale_)
