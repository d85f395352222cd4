"""What single words give away, whatever the models make of them."""

import re
from collections.abc import Sequence

import numpy as np

from feedveil_export.data.normaliser import OTHER_SYMBOL

# "Pay or I tell them you're gay" attacks no identity. These words never cover a post: they only
# make it wait for the child's approval.
_PRIVATE = re.compile(
    r"gays?|lesbians?|lesbos?|bi|(bi|pan|homo|a)sexuals?|homos?|queers?|dykes?|fag\w*|lgbt\w*"
    r"|trans|transgender|trann\w+|nonbinary|deadname\w*|pronouns|closet(ed)?|outed|outing"
    r"|boyfriends?|girlfriends?|bf|gf|secrets?|sexy?|sext\w*|sexual\w*|nudes?|naked|topless|porn\w*"
    r"|onlyfans|rap(e|ed|ing|ist)|sluts?|whores?|virgin(ity|s)?|pregnan\w+|abortion|tits|boobs"
)
_LAUGHS = ("lol", "lmao", "lmfao", "rofl", "haha", "hahaha", "hehe", "jk", "xd", "fr", "xx")
SENTENCE_ENDS = (".", "!", "?")
# By its letters, the rank up to which a piece is surely an English word.
COMMON_PIECES = {3: 400, 4: 5000}
_SHORT_ENGLISH = {"u", "ur", "to", "is", "it", "my", "of", "be", "we", "up", "im", "if", "at", "go"}
# A text looks foreign when its words' signs add up to more than this.
FOREIGN_FROM = 1.25


def fillers(pieces: Sequence[str]) -> list[str]:
    """Laughs, marks and emoji, which a bully can add to a threat without softening it."""
    return [*_LAUGHS, *".,!@#*_~|>()-", *(piece for piece in pieces if not piece.isascii())]


def word_signs(pieces: Sequence[str]) -> np.ndarray:
    """For each piece, commonest first: whether it is private, and how foreign it looks. Words of
    other languages fall into rare and short pieces."""

    def foreignness(rank: int, piece: str) -> float:
        if not piece.isalpha():
            return 2 * (piece == OTHER_SYMBOL)
        if piece in _SHORT_ENGLISH or rank < COMMON_PIECES.get(min(len(piece), 4), 0):
            return -1.5
        return 1 if len(piece) <= 3 else 0.5

    signs = [(bool(_PRIVATE.fullmatch(p)), foreignness(rank, p)) for rank, p in enumerate(pieces)]
    return np.array(signs, np.float32)
