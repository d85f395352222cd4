"""Wording and colours that the views share."""

import re
from datetime import date

from feedveil.patterns.occurrence import Person
from feedveil.text import terminal_safe

CAUTION = "Flags are automatic and can be wrong. A name does not prove who was using the account."
# Okabe and Ito's, which colour-blind readers can tell apart. Later groups are grey.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
GREY = "#7d8683"

_NOT_IN_XML = re.compile("[\ufffe\uffff]")


def safe(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", terminal_safe(text))


def label(person: Person, longest: int = 28) -> str:
    name = _cut(person.name, longest)
    return safe(f"{name} ({_cut(person.site, longest // 2)})" if person.site else name)


def _cut(text: str, longest: int) -> str:
    """From the middle, since names that are alike often differ at the end."""
    half = longest // 2
    return text if len(text) <= longest else f"{text[:half]}…{text[1 - half :]}"


def colour(group: int | None) -> str:
    return COLOURS[group - 1] if group and group <= len(COLOURS) else GREY


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def day_name(day: date | None) -> str:
    return f"{day.day} {day:%b %Y}" if day else ""
