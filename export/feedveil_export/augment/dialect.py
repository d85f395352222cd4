"""African-American English and standard English, side by side. Models that learn from public
labels take the first for abuse, so we teach that the two mean the same."""

import random

_MARKED = {
    **dict.fromkeys(("guy", "dude", "man", "bro", "mate", "friend", "boy"), ("nigga", "bruh")),
    **dict.fromkeys(("guys", "dudes", "men", "people", "friends", "boys"), ("niggas", "mfs")),
    **dict.fromkeys(("stuff", "things", "thing"), ("shit", "ish")),
    **dict.fromkeys(("isn't", "aren't", "didn't", "haven't"), ("aint",)),
    **dict.fromkeys(("really", "very", "so"), ("hella", "mad", "deadass", "real")),
    "is": ("be", ""),
    "are": ("be", ""),
    "you're": ("you", "u", "yo ass"),
    "you": ("u", "ya", "yall"),
    "me": ("my ass",),
    "him": ("his ass", "em"),
    "them": ("em", "dem", "they ass"),
    "your": ("yo", "ya"),
    "their": ("they",),
    "they": ("dey",),
    "the": ("da", "tha"),
    "that": ("dat",),
    "this": ("dis",),
    "these": ("dese",),
    "with": ("wit",),
    "about": ("bout",),
    "little": ("lil",),
    "anything": ("shit", "nun"),
    "gonna": ("finna", "gon"),
    "will": ("gon", "finna"),
}
_TAGS = ("", "", "", "af", "smh", "lmao", "tho", "fr", "n shit", "on god", "as hell", "as fuck")


def in_dialect(text: str, chance: random.Random) -> str:
    """A rough rendering: it only has to show that these words carry no attack."""

    def mark(word: str) -> str:
        if chance.random() < 0.3:
            return word
        if word in _MARKED:
            return chance.choice(_MARKED[word])
        return word[:-1] if word.endswith("ing") and len(word) > 5 else word

    return " ".join([*map(mark, text.lower().split()), chance.choice(_TAGS)]).strip()
