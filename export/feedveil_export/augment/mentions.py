"""Harmless talk of one group, retold of others, so that naming a group is no sign of an attack."""

import random
import re

from feedveil_export.augment.swaps import any_of, swap_words
from feedveil_export.data.groups import TRAITS, words_of

PRAISE = words_of(
    "amazing, awesome, beautiful, brave, brilliant, caring, charming, clever, cool, decent, "
    "delightful, excellent, fabulous, fantastic, fine, friendly, fun, funny, generous, gentle, "
    "gifted, good, gorgeous, great, happy, honest, incredible, inspiring, kind, lovely, "
    "marvellous, nice, proud, remarkable, smart, splendid, strong, superb, sweet, talented, "
    "terrific, wise, wonderful"
)
PEOPLE = words_of(
    "actor, artist, athlete, author, baker, boy, builder, chef, cleaner, coach, cook, dad, dancer, "
    "dentist, doctor, driver, engineer, farmer, friend, gamer, girl, guy, kid, lady, lawyer, man, "
    "mechanic, mum, musician, neighbour, nurse, painter, person, pilot, player, plumber, poet, "
    "scientist, singer, soldier, student, teacher, waiter, woman, writer"
)
_TRAIT, _PRAISE, _PERSON = any_of(TRAITS), any_of(PRAISE), any_of(PEOPLE)
_ARTICLE = re.compile(r"\ban? (?=(\w))")


def about_another_group(text: str, chance: random.Random) -> str:
    """For a harmless text that names a group."""
    text = swap_words(text, chance)
    for pattern, choices in ((_TRAIT, TRAITS), (_PRAISE, PRAISE), (_PERSON, PEOPLE)):
        if chance.random() < 0.7:
            text = pattern.sub(chance.choice(choices), text, count=1)
    return _with_right_articles(text)


def with_a_trait(text: str, chance: random.Random) -> str | None:
    """The text with a trait given to the first person in it, if there is one."""
    changed, found = _PERSON.subn(rf"{chance.choice(TRAITS)} \g<0>", text.lower(), count=1)
    return _with_right_articles(changed) if found else None


def _with_right_articles(text: str) -> str:
    return _ARTICLE.sub(lambda article: "an " if article[1] in "aeiou" else "a ", text)
