"""Whether a text is in a language that the model cannot read."""

import re
from functools import cache
from typing import Any

# Names, addresses and laughter belong to no language.
_NOT_WORDS = re.compile(r"https?://\S+|[@#]\w+|\b[aehjx]{4,}\b")
# One or two odd words in our alphabet are more often slang or a name.
_ENOUGH = re.compile(r"[^\W\da-zA-Z_]|[^\W\d_]{2}[\W\d_]+[^\W\d_]+[\W\d_]+[^\W\d_]")
# Slang comes close to many languages. So the best must score this well, unless the letters are
# foreign too, and English less than this share of it.
_LOWEST_SCORE, _ENGLISH_SHARE = 0.15, 0.35


@cache
def _detector() -> Any:
    # Its tables take 50 MB, and English texts seldom need them.
    from eld import LanguageDetector

    return LanguageDetector()


def is_foreign(text: str) -> bool:
    words = " ".join(dict.fromkeys(_NOT_WORDS.sub(" ", text[:1000].lower()).split()))
    scores = _ENOUGH.search(words) and _detector().detect(words).scores()
    if not scores:
        return False
    best = max(scores.values())
    is_clear = best >= _LOWEST_SCORE or not words.isascii()
    return bool(is_clear and scores.get("en", 0) < _ENGLISH_SHARE * best)
