"""Dropping the @handles that open a reply.

Few training attacks open with one, so left in, they made the model miss a third of those it caught.
"""

import json

from feedveil_export.tokenizer.normaliser import replace
from feedveil_export.tokenizer.vocabulary import Vocabulary

_LEADING_MENTIONS = "^ ?(?:@[a-z0-9_.-]{1,30}[,:]? )+"


def without_leading_mentions(vocabulary: Vocabulary) -> Vocabulary:
    spec = json.loads(vocabulary.tokenizer_json)
    steps = spec["normalizer"]["normalizers"]
    # Once line breaks are spaces, ^ means the same to every regex engine.
    spaces = next(i for i, step in enumerate(steps) if step.get("content") == " ")
    steps.insert(spaces + 1, replace(_LEADING_MENTIONS, ""))
    tokenizer_json = json.dumps(spec, ensure_ascii=False, separators=(",", ":"))
    return Vocabulary(tokenizer_json, vocabulary.pieces, vocabulary.canonical)
