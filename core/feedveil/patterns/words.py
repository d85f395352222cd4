"""The words that say what a message is about."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from feedveil.patterns import rules

_NOT_SAID = re.compile(rules.NOT_SAID, re.ASCII)
_WORD = re.compile(r"[^\W_]+")


def words_of(text: str) -> list[str]:
    """Each once, in order, without links, handles, numbers or the commonest words."""
    plain = unicodedata.normalize("NFKC", text[: rules.CHARACTERS_READ]).lower()
    return [
        word
        for word in dict.fromkeys(_WORD.findall(_NOT_SAID.sub("", plain)))
        if len(word) in rules.WORD_LENGTHS
        and word not in rules.STOP_WORDS
        and any(map(str.isalpha, word))
    ]


def recurring_words(texts: Iterable[str]) -> list[tuple[str, int]]:
    """The words that are in the most texts, with how many."""
    counts = Counter(word for text in texts for word in words_of(text))
    commonest = counts.most_common(rules.RECURRING_WORDS_SHOWN)
    return [(word, count) for word, count in commonest if count >= rules.RECURRING_MESSAGES]
