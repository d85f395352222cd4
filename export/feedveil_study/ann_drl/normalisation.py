"""Lexical normalisation: slang, numbers and misspellings become standard words."""

import json
import re
import tarfile
from collections import Counter, defaultdict
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from num2words import num2words
from symspellpy import SymSpell, Verbosity

from feedveil_export.data.public.catalog import CATALOG
from feedveil_study import lexicons

_STRETCHED = re.compile(r"(.)\1{2,}")
_NUMBER = re.compile("[0-9]{1,9}")
# Shorter words are one edit from too many others.
SHORTEST_CORRECTED = 4


class Normalised(NamedTuple):
    words: list[str]
    abbreviations: int
    # Words that are still in no dictionary.
    unknown: int


@cache
def slang() -> dict[str, str]:
    """Each word that LexNorm's annotators usually rewrote, with their commonest rewriting."""
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    with tarfile.open(CATALOG["lexnorm"].path("lexnorm2015.tgz")) as archive:
        file = archive.extractfile("lexnorm2015/train_data.json")
        assert file
        for tweet in json.load(file):
            for written, standard in zip(tweet["input"], tweet["output"], strict=True):
                forms[written.lower()][standard.lower()] += 1
    commonest = {word: counts.most_common(1)[0][0] for word, counts in forms.items()}
    return {word: standard for word, standard in commonest.items() if standard not in (word, "")}


@cache
def speller() -> SymSpell:
    loaded = SymSpell(max_dictionary_edit_distance=1)
    loaded.load_dictionary(str(files("symspellpy") / "frequency_dictionary_en_82_765.txt"), 0, 1)
    return loaded


def _corrected(word: str) -> str | None:
    """None where no known word is near. Obscenities are known, or they would be corrected away."""
    spellings = [_STRETCHED.sub(repeat, word) for repeat in (r"\1\1", r"\1")]
    known = [s for s in spellings if s in speller().words or s in lexicons.foul_words()]
    if known:
        return max(known, key=lambda spelling: speller().words.get(spelling, 0))
    if len(word) < SHORTEST_CORRECTED or not word.isascii():
        return None
    nearest = speller().lookup(spellings[0], Verbosity.TOP)
    return nearest[0].term if nearest else None


def normalise(text: str) -> Normalised:
    words: list[str] = []
    abbreviations = unknown = 0
    for word in lexicons.words_of(text):
        if _NUMBER.fullmatch(word):
            words += lexicons.words_of(num2words(int(word)))
        elif word in slang():
            words += slang()[word].split()
            abbreviations += 1
        else:
            corrected = _corrected(word)
            words.append(corrected or word)
            unknown += not corrected
    return Normalised(words, abbreviations, unknown)
