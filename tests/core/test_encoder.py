"""The encoder's short cuts give the ids that the library gives for the whole text."""

import json
import os
import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer

from feedveil import encoder
from feedveil.bundle import load_bundle
from feedveil.encoder import Encoder
from feedveil.packed import pack, unpack
from feedveil.text import well_formed
from feedveil.tokenizer import load_tokenizer
from support.tokenizers_one import environment_with_tokenizers_one

VECTORS = json.loads((Path(__file__).parent.parent / "vectors" / "vectors.json").read_text())
SPEC = load_bundle().files["tokenizer.json"].decode()
LIBRARY, ENCODER = Tokenizer.from_str(SPEC), Encoder(SPEC)
# Whatever a step of the normaliser joins, drops or reads differently beside a space.
FRAGMENTS = [
    *" " * 14,
    *"aIuqz0145$@.*_/-,:!?#'’(\")“”…;\r\n\t\xa0\u200b\u0301\u2800\ud83dаΣ😂🅰´",
    *(
        "you",
        "Are",
        "NO",
        "it's",
        "qz",
        "aaa",
        "111",
        "@one",
        "@two,",
        "https://t.co/x1",
        *("<b>", "<br>", "<a", "href=x>", "&nbsp;", "<@12>", "||", "**", "¶"),
        "http://www.",
    ),
]
tricky_text = st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join)


def whole(text):
    return LIBRARY.encode(well_formed(text)).ids


def tricky_texts(count):
    chance = random.Random(0)
    return ["".join(chance.choices(FRAGMENTS, k=chance.randrange(25))) for _ in range(count)]


@settings(max_examples=150)
@given(st.lists(tricky_text | st.text(), max_size=8))
@example(["@one", "@one ", " @one", "@one you", "you @one you", "l o s e r", "a https://t.co/x b"])
def test_new_and_remembered_words_give_the_whole_texts_ids(texts):
    expected = [*map(whole, texts)]
    assert ENCODER.encode(texts) == expected
    assert [ENCODER.encode([text])[0] for text in texts] == expected
    assert not any(0 in ids for ids in expected), "an unknown token reached the model"


def test_a_word_that_is_a_piece_becomes_that_piece():
    pieces = [piece for piece in LIBRARY.get_vocab() if re.fullmatch("[a-z]{2,}", piece)]
    assert len(pieces) > 20_000
    text = " ".join(sorted(pieces))
    assert ENCODER.encode([text]) == [whole(text)]
    assert not [
        piece for piece in LIBRARY.get_vocab() if re.search('.[.,!?:;)"”]$|^[#("“].', piece)
    ]


@pytest.mark.parametrize("major", ["0", "1"])
def test_each_tokenizers_version_gives_the_same_ids(major):
    script = """
import json, sys, tokenizers
from feedveil.bundle import load_bundle
from feedveil.encoder import Encoder
encoder = Encoder(load_bundle().files["tokenizer.json"].decode())
print(json.dumps([tokenizers.__version__[0], encoder.encode(json.load(sys.stdin))]))
"""
    tricky = tricky_texts(4000)
    output = subprocess.check_output(
        [sys.executable, "-c", script],
        input=json.dumps([*(vector["text"] for vector in VECTORS), *tricky]),
        env=environment_with_tokenizers_one() if major == "1" else os.environ,
        text=True,
    )
    expected = [*(vector["ids"] for vector in VECTORS), *map(whole, tricky)]
    assert json.loads(output) == [major, expected]


def test_memory_is_bounded_and_forgetting_disturbs_no_thread(monkeypatch):
    monkeypatch.setattr(encoder, "MEMORY", 20_000)
    texts = tricky_texts(1500)
    with ThreadPoolExecutor(4) as pool:
        found = [ids for (ids,) in pool.map(ENCODER.encode, ([text] for text in texts))]
    assert found == [*map(whole, texts)]
    assert len(ENCODER._known) < 200


swap = st.tuples(st.text("abcé", min_size=1), st.text("abcé", max_size=2))


@given(st.lists(swap, min_size=1, max_size=5), st.text("abcé"))
def test_swaps_that_feed_each_other_keep_their_order(swaps, text):
    steps = [
        {"type": "Replace", "pattern": {"Regex": f"[{old}]"}, "content": new} for old, new in swaps
    ]
    model = {"type": "Unigram", "unk_id": 0, "vocab": [[piece, -1.0] for piece in "?abcé"]}
    spec = json.dumps({"normalizer": {"type": "Sequence", "normalizers": steps}, "model": model})
    assert load_tokenizer(spec).tokenise(text) == Tokenizer.from_str(spec).encode(text).ids


@given(st.lists(st.integers(0, 0x10FFFF) | st.sampled_from([0xD800, 0xDC00, 0xFEFF])))
def test_packing_keeps_every_id(ids):
    assert len(pack(ids)) == len(ids)
    assert unpack(pack(ids)).tolist() == ids
