"""Variations of the written corpus. They have no label of their own: the teacher scores them,
and so passes on what it knows of words that the corpus never uses."""

import random
import re
from collections.abc import Sequence

import numpy as np

from feedveil_export.example import Example
from feedveil_export.pretrained import known_words, load_encoder
from feedveil_export.swaps import swap_words
from feedveil_export.written import WRITTEN

VARIATION = "variation"
NEIGHBOURS = 12
_WORD = re.compile(r"\b[a-z]{3,}\b")


def vary(examples: Sequence[Example], encoder: str) -> list[Example]:
    """Each depends on its own text alone, so stored scores outlive changes to the corpus."""
    texts = [example.text for example in examples if example.source == WRITTEN]
    near = _neighbours({word for text in texts for word in _WORD.findall(text.lower())}, encoder)
    varied = (variant for text in texts for variant in _variants(text, near))
    return [Example(text, source=VARIATION) for text in dict.fromkeys(varied)]


def _variants(text: str, near: dict[str, list[str]]) -> list[str]:
    chance = random.Random(text)

    def reword(match: re.Match[str]) -> str:
        options = near.get(match[0])
        return chance.choice(options) if options and chance.random() < 0.25 else match[0]

    variants = [_WORD.sub(reword, swap_words(text, chance)) for _ in range(2)]
    words = variants[1].split()
    if len(words) > 5:
        # A part alone shows which part carries the attack.
        kept = chance.randint(3, len(words) - 1)
        variants[1] = " ".join(chance.choice((words[:kept], words[-kept:], words)))
    return [variant for variant in variants if variant != text.lower()]


def _neighbours(words: set[str], encoder: str) -> dict[str, list[str]]:
    tokenizer, model = load_encoder(encoder)
    known = [word for word in known_words(encoder) if len(word) > 2]
    table = model.get_input_embeddings().weight.detach().numpy()
    vectors = table[tokenizer.convert_tokens_to_ids(known)]
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    rows = [row for row, word in enumerate(known) if word in words]
    count = min(NEIGHBOURS + 1, len(known) - 1)
    near = {}
    for start in range(0, len(rows), 1000):
        block = rows[start : start + 1000]
        closest = np.argpartition(-vectors[block] @ vectors.T, count, axis=1)[:, :count]
        for row, others in zip(block, closest, strict=True):
            near[known[row]] = sorted(known[other] for other in others if other != row)
    return near
