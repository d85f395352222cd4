"""The first step of reading an export: what its files hold, and what the user must be asked."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from feedveil.inputs.chats.document import Document, read_document
from feedveil.inputs.chats.files import Unpacker, is_worth_opening
from feedveil.inputs.chats.merge import Chat, merged_chats
from feedveil.inputs.chats.refusal import LIMITS, Refusal
from feedveil.inputs.chats.times import ORDERS
from feedveil.message import Author


@dataclass
class ChatExport:
    chats: list[Chat]
    # How many messages each wrote.
    people: Counter[Author]
    # The owner's keys, where the export shows who that is for every site in it.
    me: list[str]
    # Empty, unless the dates can be read in several ways.
    date_orders: list[str]
    # Some times state no zone.
    needs_zone: bool
    warnings: list[str]


def read_export(chosen: Sequence[Path | tuple[str, IO[bytes]]]) -> ChatExport:
    """Takes files, zips and folders, or open files with their names."""
    reading = _Reading()
    for each in chosen:
        if isinstance(each, tuple):
            reading.add(each[1], each[0], is_chosen=True)
            continue
        inside = sorted(each.rglob("*"), key=Path.as_posix) if each.is_dir() else [each]
        for path in inside:
            # The folders above a file can name its app and its chat.
            name = path.absolute().as_posix()
            if path == each or (is_worth_opening(name) and path.is_file()):
                with path.open("rb") as file:
                    reading.add(file, name, is_chosen=path == each)
    if not (chats := merged_chats(reading.documents)):
        first = chosen[0][0] if isinstance(chosen[0], tuple) else str(chosen[0])
        if reading.documents:
            raise Refusal("empty", first)
        named = (each for each in reading.refusals if each.code != "unknown")
        raise next(named, Refusal("unknown", first))
    drafts = [draft for chat in chats for draft, _ in chat.drafts]
    doubtful = [each.orders for each in reading.documents if each.drafts and len(each.orders) > 1]
    warnings = dict.fromkeys(text for each in reading.documents for text in each.warnings)
    return ChatExport(
        chats=chats,
        people=Counter(draft.author for draft in drafts),
        me=_owner(chats),
        date_orders=[order for order in ORDERS if any(order in each for each in doubtful)],
        needs_zone=any(draft.stamp and draft.stamp.offset is None for draft in drafts),
        warnings=[*warnings, *reading.warnings],
    )


class _Reading:
    def __init__(self) -> None:
        self.documents: list[Document] = []
        self.refusals: list[Refusal] = []
        self.warnings: list[str] = []
        self._count = 0

    def add(self, file: IO[bytes], path: str, is_chosen: bool) -> None:
        unpacker = Unpacker(file.seek(0, 2))
        sources = unpacker.sources(file, path)
        while True:
            source = None
            with self._noting(must_read=is_chosen, must_tell=is_chosen):
                source = next(sources, None)
            if not source:
                break
            with self._noting(must_read=True, must_tell=is_chosen and source.path == path):
                self.documents.append(read_document(source))
                self._count += len(self.documents[-1].drafts)
            if self._count > LIMITS["messages"]:
                raise Refusal("too-large", path)
        self.refusals += unpacker.problems[:1]
        self.warnings += map(str, unpacker.problems[:1])

    @contextmanager
    def _noting(self, must_read: bool, must_tell: bool) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            if refusal.may_hide_chats and must_read:
                raise
            self.refusals.append(refusal)
            if refusal.may_hide_chats or must_tell:
                self.warnings.append(str(refusal))


def _owner(chats: list[Chat]) -> list[str]:
    """Where a site's chats disagree on the owner, none is believed."""
    by_site: dict[str, set[str]] = {chat.site: set() for chat in chats}
    for chat in chats:
        owners = {draft.author for draft, _ in chat.drafts if draft.is_owners}
        by_site[chat.site] |= {author.key or "" for author in owners}
    is_sure = all(len(keys) == 1 for keys in by_site.values())
    return list(dict.fromkeys(key for keys in by_site.values() for key in keys)) if is_sure else []
