"""Miniature parts: a two-layer encoder of random weights, and a slice of the written corpus."""

import dataclasses
import re
import string
from collections import Counter

import pytest
import torch
from transformers import BertConfig, BertModel, BertTokenizer

from feedveil_export.data.corpus import split_examples
from feedveil_export.data.example import bucket
from feedveil_export.data.public.pool import ORDINARY
from feedveil_export.data.real import SAMPLED
from feedveil_export.data.written import read_written
from feedveil_export.recipe import Recipe


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    torch.set_num_threads(1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FEEDVEIL_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def corpus():
    examples = []
    for example in read_written():
        number = bucket(example.text)
        if example.split != "train" or number < 130:
            examples.append(example)
        elif example.kind == "everyday" and number < 200:
            split = "validation" if number < 170 else "test"
            examples.append(
                dataclasses.replace(example, split=split, kind=ORDINARY, source="plain")
            )
        elif 200 <= number < 215:
            graded = {"grade": 3 * int(example.label), "kind": SAMPLED, "source": "conda"}
            split = "validation" if number < 210 else "test"
            examples.append(dataclasses.replace(example, split=split, **graded))
        elif number < 145:
            unlabelled = {"label": None, "categories": {}, "likely_harmless": not example.label}
            examples.append(dataclasses.replace(example, kind="", source="pool", **unlabelled))
    return split_examples(sorted(examples, key=lambda example: example.source))


@pytest.fixture(scope="session")
def recipe(corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    words = Counter(word for e in corpus.train for word in re.findall("[a-z]+", e.text.lower()))
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *string.ascii_lowercase]
    pieces = list(dict.fromkeys([*pieces, *(word for word, _ in words.most_common(1500))]))
    BertTokenizer({piece: i for i, piece in enumerate(pieces)}).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
    BertModel(BertConfig(vocab_size=len(pieces), hidden_size=32, **sizes)).save_pretrained(folder)
    small = {"pieces": 2500, "ngram_buckets": 8191, "width": 16, "detectors": 16, "features": 16}
    return Recipe(
        encoder=str(folder),
        epochs=2,
        teacher_epochs=2,
        second_look_layers=1,
        batch_rows=256,
        **small,
    )
