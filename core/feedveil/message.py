"""One message, and the model's assessment of it.

The extension has the same two values, and both languages write them as the same JSON. Whatever is
unknown is None, never a guess.
"""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any, Literal, Self

from feedveil.text import DIRECTION_MARKS

Precision = Literal["second", "minute", "hour", "day", "week", "month", "year"]
Origin = Literal["page", "import", "picture", "typed"]
Unchecked = Literal["language", "length"]

_SIGN = re.compile("^(@|/?u/)")


def plain_name(name: str) -> str:
    """Sites ignore a handle's letter case, and people type it with or without its sign."""
    bare = _SIGN.sub("", DIRECTION_MARKS.sub("", name).strip())
    return unicodedata.normalize("NFC", bare).lower()


@dataclass(frozen=True, slots=True)
class Author:
    id: str | None = None
    handle: str | None = None
    name: str | None = None
    # True where this is the user's word, and not the site's.
    stated: bool = False

    @property
    def shown(self) -> str | None:
        return self.name or self.handle

    @property
    def key(self) -> str | None:
        """Equal for one person on one site. A name never matches a handle, which it can copy."""
        if self.id:
            return f"id:{self.id}"
        if self.handle:
            return f"handle:{plain_name(self.handle)}"
        return f"name:{plain_name(self.name)}" if self.name else None


@dataclass(frozen=True, slots=True)
class Conversation:
    id: str | None = None
    title: str | None = None
    address: str | None = None


@dataclass(frozen=True, slots=True)
class Time:
    # With an offset. For a day or longer, its own date counts, whatever zone the reader is in.
    at: datetime
    precision: Precision = "second"
    # True where this is the user's word, and not the site's.
    stated: bool = False

    def __post_init__(self) -> None:
        if self.at.tzinfo is None:
            raise ValueError(f"The time {self.at} has no offset from UTC.")

    @property
    def has_clock(self) -> bool:
        return self.precision in ("second", "minute", "hour")


@dataclass(frozen=True, slots=True)
class Message:
    text: str
    # "Discord", "WhatsApp", or a host name.
    site: str = ""
    author: Author = Author()
    conversation: Conversation = Conversation()
    # Its identity within the conversation: a repeat has another, and a second sighting the same.
    id: str | None = None
    time: Time | None = None
    aimed: bool = False
    origin: Origin = "page"

    def to_json(self) -> dict[str, Any]:
        fields = asdict(self)
        if self.time:
            fields["time"]["at"] = self.time.at.isoformat()
        return fields

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> Self:
        time = fields["time"]
        parts: dict[str, Any] = {
            "author": Author(**fields["author"]),
            "conversation": Conversation(**fields["conversation"]),
            "time": time and Time(**{**time, "at": datetime.fromisoformat(time["at"])}),
        }
        return cls(**{**fields, **parts})


@dataclass(frozen=True, slots=True)
class Assessment:
    # It orders messages. It is not a probability, so no page or report shows it as one.
    score: float
    scores: Mapping[str, float]
    # The kind that scores highest. None unless flagged.
    category: str | None
    urgent: bool
    sensitive: bool
    # Why the model could not judge all of it.
    unchecked: Unchecked | None
    # The bundle's version.
    model: str

    @property
    def flagged(self) -> bool:
        return self.category is not None

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> Self:
        return cls(**fields)
