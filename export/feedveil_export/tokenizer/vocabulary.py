"""Choosing the tokenizer's pieces from the training texts."""

import math
import re
import string
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from tokenizers import Tokenizer

from feedveil.encoder import Encoder
from feedveil_export.data.example import Example, opening
from feedveil_export.data.normaliser import (
    LINE_BREAK,
    OTHER_SYMBOL,
    build_normaliser,
    normaliser_steps,
    tokenizer_json,
)
from feedveil_export.data.written import WRITTEN
from feedveil_export.support.cache import code_of, digest, stage
from feedveil_export.support.pretrained import known_words
from feedveil_export.tokenizer.respellings import respellings

_WORD = re.compile(r"[a-z0-9]+|\S")
# Charged for each piece, so that a known word beats two commoner words that spell it.
PIECE_COST = 4
MIN_COUNT = 3
ENDINGS = ("ed", "ing", "er", "ers", "est", "ly", "ness", "less", "ful", "ish", "es", "ies", "tion")
# In the public sets, almost only the hostile use these formal words. They are read as plain ones.
READ_AS = {"homosexual": "gay", "homosexuals": "gays", "heterosexual": "straight"}


@dataclass
class Vocabulary:
    tokenizer_json: str
    # The pieces that the models know. The tokenizer's later ids are respellings of these.
    pieces: list[str]
    # For each token id, its row in `pieces`.
    canonical: np.ndarray

    @cached_property
    def encoder(self) -> Encoder:
        return Encoder(self.tokenizer_json)

    def encode(self, texts: Sequence[str]) -> list[list[int]]:
        """Rows of `pieces`, as the graph sees them after its first step."""
        rows, line_break = self.canonical.tolist(), self.pieces.index(LINE_BREAK)
        return [
            [rows[token] for token in ids if rows[token] != line_break]
            for start in range(0, len(texts), 10_000)
            for ids in self.encoder.encode(texts[start : start + 10_000])
        ]

    def tokens_of(self, pieces: Iterable[str]) -> list[int]:
        """The ids of these pieces, and of their respellings."""
        wanted = set(pieces)
        rows = [row for row, piece in enumerate(self.pieces) if piece in wanted]
        return np.flatnonzero(np.isin(self.canonical, rows)).tolist()


def choose_vocabulary(examples: Sequence[Example], encoder: str, size: int) -> Vocabulary:
    key = digest(examples, encoder, size, code_of(__name__))
    return stage("vocabulary", key, lambda: build_vocabulary(examples, known_words(encoder), size))


def build_vocabulary(examples: Sequence[Example], known: Iterable[str], size: int) -> Vocabulary:
    """`known` are the pretrained encoder's words, worth a place even where our texts lack them."""
    counts = _count(examples) + _count([e for e in examples if e.source == WRITTEN], weight=3)
    counts.update(dict.fromkeys(known, 2))
    counts.update(dict.fromkeys([*string.ascii_lowercase, *"2689", *string.punctuation], 1000))
    counts.update(dict.fromkeys(ENDINGS, 1000))
    usable = (
        word
        for word, count in counts.most_common()
        if (len(word) <= 20 if word.isascii() else count >= MIN_COUNT and _is_symbol(word))
    )
    # Row 0 is the unknown piece, which the normaliser keeps from ever being used.
    pieces = list(dict.fromkeys(["\ufffd", OTHER_SYMBOL, LINE_BREAK, *usable]))[:size]

    total = counts.total()
    # Sixteenths add up exactly, so every implementation breaks ties alike.
    scores = [round(16 * math.log((counts[p] + 1) / total)) / 16 - PIECE_COST for p in pieces]
    in_attacks = _count([example for example in examples if (example.label or 0) >= 0.5])
    row_of = {piece: row for row, piece in enumerate(pieces)}
    respelt = {
        spelling: row_of[word]
        for spelling, word in respellings(in_attacks, counts).items()
        if word in row_of and spelling not in row_of
    }
    scored = [
        *zip(pieces, scores, strict=True),
        *((spelling, scores[row] - 3) for spelling, row in respelt.items()),
    ]
    symbols = "".join(piece for piece in pieces[2:] if not piece.isascii())
    canonical = np.array([*range(len(pieces)), *respelt.values()], np.int32)
    for formal, plain in READ_AS.items():
        if formal in row_of and plain in row_of:
            canonical[canonical == row_of[formal]] = row_of[plain]
    steps = normaliser_steps(symbols)
    # A word that is a piece must become that piece (docs/bundle.md). A few lose to their own split.
    library = Tokenizer.from_str(tokenizer_json(steps, scored))
    kept = [
        token
        for token, (piece, _) in enumerate(scored)
        if not piece.isalpha() or library.encode(piece).ids == [token]
    ]
    return Vocabulary(tokenizer_json(steps, [scored[i] for i in kept]), pieces, canonical[kept])


def _is_symbol(character: str) -> bool:
    return unicodedata.category(character) in ("So", "Pi", "Pf", "Sc") and character != "\ufffd"


def _count(examples: Sequence[Example], weight: int = 1) -> Counter[str]:
    normalise = build_normaliser()
    # Normalising each distinct word once is ten times quicker than each text.
    raw = Counter(word for example in examples for word in opening(example.text).lower().split())
    counts: Counter[str] = Counter()
    for word, count in raw.items():
        plain = word.isascii() and word.isalpha() and not re.search(r"(.)\1\1", word)
        for piece in [word] if plain else _WORD.findall(normalise(word)):
            counts[piece] += count * weight
    return counts
