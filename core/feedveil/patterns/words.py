"""The words that say what a message is about."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from feedveil.patterns.rules import RECURRING_MESSAGES, STOP_WORDS

# So that one long message neither slows the rest nor outweighs them.
MAX_CHARACTERS = 1000
MOST_RECURRING = 6

_NOT_SAID = re.compile(r"https?://\S+|@\w+|['’\u00ad\u200b-\u200f\u2060\ufeff]", re.ASCII)
_WORD = re.compile(r"[^\W_]+")


def words_of(text: str) -> list[str]:
    """Each once, in order, without links, handles, numbers or the commonest words."""
    plain = _NOT_SAID.sub("", unicodedata.normalize("NFKC", text[:MAX_CHARACTERS]).lower())
    words = dict.fromkeys(_WORD.findall(plain))
    return [w for w in words if 3 <= len(w) <= 24 and w not in STOP_WORDS and not w.isnumeric()]


def recurring_words(texts: Iterable[str]) -> list[tuple[str, int]]:
    """The words that are in the most texts, with how many."""
    counts = Counter(word for text in texts for word in words_of(text))
    return [pair for pair in counts.most_common(MOST_RECURRING) if pair[1] >= RECURRING_MESSAGES]
