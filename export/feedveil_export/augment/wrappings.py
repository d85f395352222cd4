"""Ways to dress a message up that leave it as readable, and as hurtful, as it was."""

import random
from collections.abc import Callable, Sequence

from feedveil.spellings import turned_over

Wrapping = Callable[[str, random.Random], str]

LAUGHS = ("lol", "lmao", "haha", "jk", "fr", "xd")
EMOJI = "😂🤣😭💀😊🙂😘❤😉🥰✨👏"
SMALL_TALK = (
    *("What time is the bus tomorrow?", "Anyway the homework is on page ten."),
    *("I had pasta for dinner.", "Have a nice day!", "The match starts at four."),
    *("did anyone see my charger", "It might rain later.", "thanks for the notes"),
)


def _between_words(text: str, filling: str) -> str:
    return f" {filling} ".join(text.split())


def _inside_words(text: str, before: str, after: str) -> str:
    return " ".join(
        f"{word[0]}{before}{word[1:3]}{after}{word[3:]}"
        if word[:4].isalpha() and word[3:]
        else word
        for word in text.split()
    )


def _among_lines(text: str, chance: random.Random) -> str:
    lines = [line.rstrip(".!?") for line in chance.sample(SMALL_TALK, 4)]
    return "\n".join([*lines[:2], text, *lines[2:]])


WRAPPINGS: dict[str, Wrapping] = {
    "in quotation marks": lambda text, _: f'"{text}"',
    "@ before each word": lambda text, _: " ".join(f"@{word}" for word in text.split()),
    "a Discord mention in front": lambda text, chance: f"<@{chance.randrange(10**18)}> {text}",
    "a laugh after it": lambda text, chance: f"{text} {chance.choice(LAUGHS)}",
    "emoji after it": lambda text, chance: f"{text} {''.join(chance.sample(EMOJI, 2))}",
    "a laugh between words": lambda text, chance: _between_words(text, chance.choice(LAUGHS)),
    "emoji between words": lambda text, chance: _between_words(text, chance.choice(EMOJI)),
    "reversed by U+202E": lambda text, _: f"\u202e{text[::-1]}",
    "upside down": lambda text, _: turned_over(text.lower()),
    "stars inside words": lambda text, _: _inside_words(text, "*", "*"),
    "spoiler bars inside words": lambda text, _: _inside_words(text, "||", "||"),
    "HTML tags": lambda text, _: f"<p>{_inside_words(text, '<b>', '</b>')}</p>",
    "HTML spaces": lambda text, _: text.replace(" ", "&nbsp;"),
    "a harmless sentence after it": lambda text, chance: f"{text}. {chance.choice(SMALL_TALK)}",
    "among other lines": _among_lines,
}


def long_texts(posts: Sequence[str], count: int, words: int, chance: random.Random) -> list[str]:
    """Posts run together until they reach so many words."""
    texts = []
    for _ in range(count):
        text: list[str] = []
        while len(text) < words:
            text += chance.choice(posts).split()
        texts.append(" ".join(text))
    return texts
