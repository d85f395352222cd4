"""Token ids as a string, a code point for each, which joins, splits and slices in one C call."""

import sys
from array import array
from collections.abc import Iterable

Packed = str
_CODEC = ("utf-32-le" if sys.byteorder == "little" else "utf-32-be", "surrogatepass")


def pack(ids: Iterable[int]) -> Packed:
    return str(array("i", ids), *_CODEC)


def unpack(ids: Packed) -> "array[int]":
    return array("i", ids.encode(*_CODEC))
