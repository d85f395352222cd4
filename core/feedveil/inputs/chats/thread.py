from dataclasses import dataclass
from typing import Any

from feedveil.inputs.chats.times import Stamp


@dataclass
class Thread:
    """One chat in one file, as plain records, whatever the file's syntax."""

    records: list[Any]
    chat: object = None
    title: object = None
    # The other person's name or id, in a chat between two.
    partner: object = None
    owner: object = None
    public: object = None
    has_unread_start: bool = False
    # Every time that it shows, where notices have some too.
    stamps: list[Stamp | None] | None = None
