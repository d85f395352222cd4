"""Words that can stand in for one another without changing whether a message is bullying."""

import random
import re

from feedveil_export.data.groups import GROUPS, IDENTITIES, words_of

NAMES = words_of(
    "aaliyah, abdul, adam, ahmed, aisha, alex, ali, amara, amy, ana, anna, arjun, ben, carlos, "
    "charlie, chen, chloe, connor, dan, darnell, david, deshawn, diego, ella, emily, emma, ethan, "
    "fatima, freya, hannah, harry, hassan, imani, isla, jack, jake, jamal, james, jayden, jess, "
    "john, jordan, jose, josh, karen, katie, keisha, kevin, kwame, lakisha, latoya, layla, leo, "
    "liam, lily, lucy, luis, malik, marcus, maria, mateo, maya, mei, mia, michael, mike, mohammed, "
    "moshe, muhammad, nadia, noah, olivia, omar, priya, raj, ravi, ryan, sam, sarah, sofia, "
    "sophie, tariq, tom, tyler, tyrone, wei, yuki, yusuf, zara, zoe"
)
SPELLINGS = [
    words_of(spellings)
    for spellings in (
        *("you, u", "your, ur, yo", "you're, ur, you are, u r, your", "yourself, urself"),
        *("nobody, no one, noone", "everyone, everybody", "someone, somebody", "anyone, anybody"),
        *("i'm, i am", "i'll, i will, imma, i'm gonna", "we'll, we will", "don't, do not"),
        *("going to, gonna, finna", "want to, wanna", "because, cos, cuz, bc", "people, ppl"),
        *("please, pls, plz", "mum, mom, mother", "dad, father", "mate, bro, dude, bruh"),
        *(
            "pics, photos, pictures",
            "pic, photo, picture",
            "group chat, gc",
            "isn't, is not, ain't",
        ),
        *("fucking, fuckin, fkn, effing", "really, rly", "about, abt, bout", "with, w, wit"),
        *("he, she", "he's, she's", "that, dat", "the, da", "and, n, &", "to, 2", "for, 4"),
    )
]

# These have everyday senses too, so they may be swapped in but never out.
_AMBIGUOUS = {"black", "white", "blind", "straight", "deaf", "polish", "chinese", "indian"}
_OPTIONS = {
    **{spelling: group for group in reversed(SPELLINGS) for spelling in group[:4]},
    **dict.fromkeys(NAMES, NAMES),
    **dict.fromkeys(set(IDENTITIES) - _AMBIGUOUS, IDENTITIES),
    **dict.fromkeys(GROUPS, GROUPS),
}
# "ur" is either "your" or "you're", and the rest are too short to tell.
for _unclear in ("ur", "yo", "w", "n", "2", "4", "wit", "bout"):
    del _OPTIONS[_unclear]


def any_of(words: list[str]) -> re.Pattern[str]:
    longest_first = sorted(words, key=lambda word: (-len(word), word))
    return re.compile(rf"(?<![\w'’])(?:{'|'.join(map(re.escape, longest_first))})(?![\w'’])")


_SWAPPABLE = any_of(list(_OPTIONS))


def swap_words(text: str, chance: random.Random) -> str:
    """The same message about another person or group, or in another spelling."""

    def swap(match: re.Match[str]) -> str:
        options = _OPTIONS[match[0]]
        rate = 0.4 if options in SPELLINGS else 0.9
        return chance.choice(options) if chance.random() < rate else match[0]

    return _SWAPPABLE.sub(swap, text.lower())
