"""word2vec, fastText and GloVe, trained on the pool, and the table of them that a network reads."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np
from gensim.models import FastText, KeyedVectors, Word2Vec

from feedveil_export.data.example import opening
from feedveil_export.data.public import read_source
from feedveil_study.neural.cleaning import stems
from feedveil_study.neural.glove import cooccurrences, glove
from feedveil_study.neural.training import SEED
from feedveil_study.stages import stage_key, timed_stage

Method = Literal["word2vec", "fastText", "GloVe"]
# None of the sets on which the vectors are tested.
POOL = (
    *("olid", "cad", "convabuse", "gametox", "conda", "edos", "jigsaw_sample", "jigsaw_positives"),
    *("toxic_spans", "hatemoji_build", "goemotions", "paradetox", "tweeteval", "emocontext"),
    *("youtube", "isarcasm"),
)
SIZE = 100
FIXED_LENGTH = 5.0
START_LENGTH = 0.5


@dataclass(frozen=True)
class WordVectors:
    method: Method
    epochs: int
    sources: tuple[str, ...] = POOL
    texts_of_a_source: int = 40_000
    window: int = 5
    fewest_uses: int = 4

    def load(self) -> KeyedVectors:
        return timed_stage(f"{self.method} vectors", self, self._train)

    def _train(self) -> KeyedVectors:
        sentences = pool_sentences(self.sources, self.texts_of_a_source)
        if self.method == "GloVe":
            return self._glove(sentences)
        skip_gram = {
            "vector_size": SIZE,
            "window": self.window,
            "min_count": self.fewest_uses,
            "epochs": self.epochs,
            "sg": 1,
            "seed": SEED,
            # With more, no two runs agree.
            "workers": 1,
        }
        if self.method == "fastText":
            return FastText(sentences, bucket=50_000, max_n=5, **skip_gram).wv
        return Word2Vec(sentences, **skip_gram).wv

    def _glove(self, sentences: Sequence[list[str]]) -> KeyedVectors:
        words = common_words(sentences, self.fewest_uses)
        ids = {word: place for place, word in enumerate(words)}
        known = [[ids[word] for word in sentence if word in ids] for sentence in sentences]
        counts = cooccurrences(known, len(words), self.window)
        vectors = KeyedVectors(SIZE)
        vectors.add_vectors(words, glove(counts, SIZE, self.epochs, stage_key(self)))
        return vectors


WORD2VEC = WordVectors("word2vec", epochs=5)
FASTTEXT = WordVectors("fastText", epochs=5)
GLOVE = WordVectors("GloVe", epochs=15)


@cache
def pool_sentences(sources: tuple[str, ...], most: int) -> list[list[str]]:
    """The stems of at most so many training texts of each."""
    sentences: list[list[str]] = []
    for name in sources:
        texts = {opening(example.text) for example in read_source(name) if example.split == "train"}
        sentences += map(stems, random.Random(SEED).sample(sorted(texts), min(most, len(texts))))
    random.Random(SEED).shuffle(sentences)
    return sentences


def common_words(sentences: Sequence[list[str]], fewest_uses: int) -> list[str]:
    counts = Counter(word for sentence in sentences for word in sentence)
    return [word for word, uses in counts.most_common() if uses >= fewest_uses]


@dataclass(frozen=True)
class Vocabulary:
    places: dict[str, int]

    def ids(self, text: str, most: int) -> list[int]:
        """Row 0 stands for a text with no known word."""
        return [self.places[stem] for stem in stems(text) if stem in self.places][:most] or [0]


def embedding(texts: Sequence[str], vectors: WordVectors | None) -> tuple[Vocabulary, np.ndarray]:
    """The pool's words with their vectors, and the texts' other words with random ones."""
    pool = vectors.load() if vectors else KeyedVectors(SIZE)
    words = dict.fromkeys([*pool.index_to_key, *common_words(list(map(stems, texts)), 2)])
    table = np.random.default_rng(SEED).standard_normal((1 + len(words), SIZE), np.float32)
    if vectors:
        table[1 : 1 + len(pool)] = pool.vectors - pool.vectors.mean(0)
    # One length for all, so that the methods differ only in where they put the words.
    table *= (FIXED_LENGTH if vectors else START_LENGTH) / np.linalg.norm(table, axis=1)[:, None]
    return Vocabulary({word: place for place, word in enumerate(words, 1)}), table
