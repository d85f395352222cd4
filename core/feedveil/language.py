"""Whether a text is in a language that the model cannot read."""

import re
from functools import cache
from typing import Any

# Names and addresses belong to no language.
_NOT_WORDS = re.compile(r"https?://\S+|[@#]\w+")
# One or two odd words in our alphabet are more often slang or a name.
_ENOUGH = re.compile(r"[^\W\da-zA-Z_]|[^\W\d_]{2}[\W\d_]+[^\W\d_]+[\W\d_]+[^\W\d_]")
# English must score less than this share of the best language. Chat's slang comes close to many.
_ENGLISH_SHARE = 0.75


@cache
def _detector() -> Any:
    # Its tables take a third of a second to load, and English texts seldom need them.
    from eld import LanguageDetector

    return LanguageDetector()


def is_foreign(text: str) -> bool:
    words = _NOT_WORDS.sub(" ", text[:1000])
    scores = _detector().detect(words).scores() if _ENOUGH.search(words) else None
    return bool(scores and scores.get("en", 0) < _ENGLISH_SHARE * max(scores.values()))
