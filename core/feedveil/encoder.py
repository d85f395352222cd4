"""Texts to token ids. Words repeat, so the tokenizer is shown only those that are new."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, filterfalse

from feedveil.packed import Packed, pack, unpack
from feedveil.text import well_formed
from feedveil.tokenizer import load_tokenizer

# All of this rests on what docs/bundle.md promises of plain words. A text falls into chunks whose
# ids do not depend on their neighbours: plain words, and the runs between them.
_BEFORE, _AFTER = '[#("“]?', '[.,!?:;)"”…]*+'
_PLAIN = rf"{_BEFORE}[A-Za-z]['’]?[A-Za-z]++(?:['’][A-Za-z]++)?{_AFTER} "
_WORD = re.compile(rf"({_BEFORE})([A-Za-z]{{2,}}+)({_AFTER}) ")
_RUN = rf"[^ ]++(?: ++(?!{_PLAIN})[^ ]++)*"
# For a text with a space added at each end. The normaliser treats a text's start apart, so a run
# there keeps the added space as its mark. The first choice is only a quicker form of the second.
_CHUNK = re.compile(rf"[A-Za-z][A-Za-z]++ |{_PLAIN}|{_RUN} |^ ++(?!{_PLAIN}){_RUN}(?: (?!\Z))?")
# A plain word that is rarely part of another, put between chunks to tokenise many in one call.
_DIVIDER = "qz "
_CHUNKS_A_CALL = 64
# Few enough that their chunks stay in the processor's cache.
_TEXTS_A_PASS = 128
# In bytes, roughly. When the memory is full, it starts again.
MEMORY, _COST_OF_A_CHUNK, _COST_OF_A_CHARACTER = 16_000_000, 160, 4


class Encoder:
    def __init__(self, tokenizer_json: str) -> None:
        self._tokenise, self._id_of_piece = load_tokenizer(tokenizer_json)
        self._divider = pack(self._tokenise(_DIVIDER))
        self._punctuation = lru_cache(256)(self._ids)
        self._known: dict[str, Packed] = {}
        self._spent = 0

    def encode(self, texts: Sequence[str]) -> list[list[int]]:
        return [unpack(ids).tolist() for ids in self.packed(texts)]

    def packed(self, texts: Sequence[str]) -> list[Packed]:
        if len(texts) > _TEXTS_A_PASS:
            starts = range(0, len(texts), _TEXTS_A_PASS)
            return [ids for at in starts for ids in self.packed(texts[at : at + _TEXTS_A_PASS])]
        if self._spent > MEMORY:
            # A new dictionary, because another thread may be reading the old one.
            self._known, self._spent = {}, 0
        known = self._known
        chunked = [_CHUNK.findall(f" {text} ".replace("\n", " \n ")) for text in texts]
        if new := set(filterfalse(known.__contains__, chain.from_iterable(chunked))):
            self._learn(new, known)
        ids_of = known.__getitem__
        return ["".join(map(ids_of, chunks)) for chunks in chunked]

    def _learn(self, chunks: set[str], known: dict[str, Packed]) -> None:
        self._spent += _COST_OF_A_CHUNK * len(chunks) + _COST_OF_A_CHARACTER * sum(map(len, chunks))
        inner = []
        for chunk in chunks:
            word = _WORD.fullmatch(chunk)
            # Most new words are pieces, and looking one up is far quicker than segmenting it.
            if word and (piece := self._id_of_piece(word[2].lower())):
                known[chunk] = self._punctuation(word[1]) + chr(piece) + self._punctuation(word[3])
            elif chunk[0] == " ":
                known[chunk] = self._ids(chunk[1:])
            else:
                inner.append(chunk)
        for start in range(0, len(inner), _CHUNKS_A_CALL):
            group = inner[start : start + _CHUNKS_A_CALL]
            known.update(zip(group, self._each(group), strict=True))

    def _each(self, chunks: list[str]) -> list[Packed]:
        joined = self._ids(_DIVIDER.join(["", *chunks])).removeprefix(self._divider)
        found = joined.split(self._divider) if len(chunks) > 1 else [joined]
        if len(found) == len(chunks):
            return found
        # A chunk holds the divider's own ids.
        half = len(chunks) // 2
        return self._each(chunks[:half]) + self._each(chunks[half:])

    def _ids(self, text: str) -> Packed:
        return pack(self._tokenise(well_formed(text)))
