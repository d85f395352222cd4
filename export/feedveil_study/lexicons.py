"""Word lists that more than one paper needs."""

import re
from functools import cache
from typing import NamedTuple

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from feedveil_export.data.public.catalog import CATALOG

_MENTION_OR_LINK = re.compile(r"(?<!\w)@\w+|https?://\S+|www\.\S+|\bURL\b")
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)?")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


SECOND_PERSON = word_set(
    "you your yours yourself yourselves you're you've you'll you'd youre u ur ya yall y'all"
)
OTHER_PRONOUNS = word_set(
    "i me my mine myself i'm im we us our ours ourselves he him his himself he's she her hers "
    "herself she's it its itself it's they them their theirs themselves they're"
)


class FoulWord(NamedTuple):
    category: str
    # From 1 (mild) to 3 (severe).
    severity: float


@cache
def foul_words() -> dict[str, FoulWord]:
    """Surge AI's list of obscenities."""
    return {
        row["text"].lower(): FoulWord(row["category_1"], float(row["severity_rating"]))
        for row in CATALOG["profanity_lexicon"].rows("profanity_en.csv")
    }


def words_of(text: str) -> list[str]:
    """In lower case, without links, mentions or punctuation."""
    return _WORD.findall(_MENTION_OR_LINK.sub(" ", text).lower().replace("’", "'"))


def content_words(text: str) -> list[str]:
    return [word for word in words_of(text) if word not in ENGLISH_STOP_WORDS]
