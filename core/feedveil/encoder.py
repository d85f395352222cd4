"""Text to token ids, on tokenizers 0.23 and 1.x alike."""

import json
import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from tokenizers import Tokenizer

from feedveil.text import well_formed

_PLAIN_CHARACTER_CLASS = re.compile(r"\[([^\\^\]-]+)\]")
# Fewer texts than this do not repay loading a second tokenizer.
_BULK = 64


class Encoder:
    def __init__(self, tokenizer_json: str) -> None:
        tokenizer: Any = Tokenizer.from_str(tokenizer_json)
        self._encode_batch: Callable[[list[str]], list[Any]] = (
            tokenizer.compile().encode_batch
            if hasattr(tokenizer, "compile")
            else _Version0(tokenizer, tokenizer_json).encode_batch
        )

    def encode(self, texts: Sequence[str]) -> list[list[int]]:
        return [encoding.ids for encoding in self._encode_batch([*map(well_formed, texts)])]


class _Version0:
    """tokenizers 0.x copies the text at every normaliser step, so half of its time goes to
    swapping look-alike letters that are not there. In bulk, texts with none skip those steps."""

    def __init__(self, tokenizer: Tokenizer, tokenizer_json: str) -> None:
        self._whole = tokenizer
        self._json = tokenizer_json

    def encode_batch(self, texts: list[str]) -> list[Any]:
        if len(texts) < _BULK:
            return [self._whole.encode(text) for text in texts]
        short_cut, swapped = self._without_swaps
        plain = [swapped.isdisjoint(unicodedata.normalize("NFKD", text)) for text in texts]
        marked = list(zip(texts, plain, strict=True))
        quick = iter(short_cut.encode_batch_fast([text for text, easy in marked if easy]))
        slow = iter(self._whole.encode_batch_fast([text for text, easy in marked if not easy]))
        return [next(quick if easy else slow) for easy in plain]

    @cached_property
    def _without_swaps(self) -> tuple[Tokenizer, set[str]]:
        spec = json.loads(self._json)
        kept, swapped = [], set[str]()
        for step in spec["normalizer"]["normalizers"]:
            if swap := _PLAIN_CHARACTER_CLASS.fullmatch(step.get("pattern", {}).get("Regex", "")):
                swapped.update(swap[1])
            else:
                kept.append(step)
        spec["normalizer"]["normalizers"] = kept
        return Tokenizer.from_str(json.dumps(spec)), swapped
