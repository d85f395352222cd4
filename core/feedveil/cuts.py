"""Cutting a text's ids into the pieces that a model reads: windows, and bare sentences."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat

from feedveil.bundle import Manifest
from feedveil.packed import Packed, pack


def window_starts(length: int, window: int, stride: int) -> list[int]:
    """The last window ends with the text, so it is full too."""
    return [*range(0, length - window, stride), max(length - window, 0)] if length else []


@dataclass(frozen=True)
class Cuts:
    """The fields are the manifest's."""

    window: int
    stride: int
    line_breaks: Sequence[int] = ()
    sentence_ends: Sequence[int] = ()
    fillers: Sequence[int] = ()

    @classmethod
    def of(cls, manifest: Manifest) -> "Cuts":
        return cls(*(getattr(manifest, name) for name in cls.__annotations__))

    def unbroken(self, texts: list[Packed]) -> list[Packed]:
        """A line break ends a sentence, but no model reads it."""
        for line_break in map(chr, self.line_breaks):
            texts = [ids.replace(line_break, "") for ids in texts]
        return texts

    def windows(self, ids: Packed) -> list[Packed]:
        starts = window_starts(len(ids), self.window, self.stride)
        return [ids[start : start + self.window] for start in starts]

    def parts(self, ids: Packed) -> list[Packed]:
        """The text and each of its lines and sentences, without the laughs and marks that could
        disguise them. Only those that fit in a window, and are less than the whole."""
        lines = [line for mark in self.line_breaks for line in ids.split(chr(mark))]
        sentences = self._sentence.findall(ids) if self._ends else []
        distinct = dict.fromkeys((ids, *lines, *sentences))
        bare = dict.fromkeys(map(self._dropped.sub, repeat(""), distinct))
        (whole,) = self.unbroken([ids])
        return [part for part in bare if 0 < len(part) <= self.window and part != whole]

    @cached_property
    def broken_up(self) -> re.Pattern[str]:
        """Finds a line break, or fillers between word after word. Either can hide an attack from
        a reading of the whole."""
        breaks, fillers = (re.escape(pack(ids)) for ids in (self.line_breaks, self.fillers))
        strewn = f"[{fillers}](?:[^{fillers}]{{1,3}}[{fillers}]){{3}}"
        signs = [*([f"[{breaks}]"] if breaks else []), *([strewn] if fillers else [])]
        return re.compile("|".join(signs) or "(?!)")

    @cached_property
    def _ends(self) -> str:
        return re.escape(pack([*self.sentence_ends, *self.line_breaks]))

    @cached_property
    def _sentence(self) -> re.Pattern[str]:
        return re.compile(f"[^{self._ends}]+[{self._ends}]*")

    @cached_property
    def _dropped(self) -> re.Pattern[str]:
        dropped = re.escape(pack([*self.fillers, *self.line_breaks]))
        return re.compile(f"[{dropped}]" if dropped else "(?!)")
