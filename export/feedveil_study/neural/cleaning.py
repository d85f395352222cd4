"""The preprocessing of papers 002 and 003: no links, letters only, no stop words, stems."""

import re

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from Stemmer import Stemmer

LINK = re.compile(r"https?://\S*|\bwww\.\S+")
_stemmer = Stemmer("porter")


def stems(text: str) -> list[str]:
    words = re.findall("[a-z]+", LINK.sub(" ", text.lower()))
    # The stemmer turns the "s" of "it's" into nothing.
    return [
        stem
        for stem in _stemmer.stemWords([word for word in words if word not in ENGLISH_STOP_WORDS])
        if stem
    ]
