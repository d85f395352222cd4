"""A bundle's tokenizer, on tokenizers 0.23 and 1.x alike."""

import json
import re
from collections.abc import Callable
from itertools import takewhile
from typing import Any, NamedTuple

from tokenizers import Tokenizer, normalizers

_PLAIN_CHARACTER_CLASS = re.compile(r"\[([^\\^&\[\]-]+)\]")


class Loaded(NamedTuple):
    tokenise: Callable[[str], list[int]]
    id_of_piece: Callable[[str], int | None]


def load_tokenizer(tokenizer_json: str) -> Loaded:
    tokenizer: Any = Tokenizer.from_str(tokenizer_json)
    if not hasattr(tokenizer, "compile"):
        return Loaded(_version_0(tokenizer), tokenizer.token_to_id)
    compiled = tokenizer.compile()
    return Loaded(lambda text: compiled.encode(text).ids, compiled.token_to_id)


def _version_0(tokenizer: Any) -> Callable[[str], list[int]]:
    """tokenizers 0.x copies the text at every normaliser step, so half of its time would go to
    the run of steps that swap single characters. One `str.translate` does the same work."""
    steps = list(tokenizer.normalizer)
    before = list(takewhile(lambda step: not _swap(step), steps))
    swaps = list(takewhile(bool, map(_swap, steps[len(before) :])))
    table = {code: chr(code) for code in range(128)}
    for swap in reversed(swaps):
        table |= {ord(old): new.translate(table) for old, new in swap.items()}
    opening_steps: Any = normalizers.Sequence(before)
    tokenizer.normalizer = normalizers.Sequence(steps[len(before) + len(swaps) :])

    def tokenise(text: str) -> list[int]:
        swapped = opening_steps.normalize_str(text).translate(table)
        return tokenizer.encode_batch_fast([swapped])[0].ids

    return tokenise


def _swap(step: Any) -> dict[str, str]:
    """What the step puts for each character, if that is all it does."""
    spec = json.loads(step.__getstate__())
    characters = _PLAIN_CHARACTER_CLASS.fullmatch(spec.get("pattern", {}).get("Regex", ""))
    return dict.fromkeys(characters[1], spec["content"]) if characters else {}
