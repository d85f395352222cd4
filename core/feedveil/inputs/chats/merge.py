"""The chats of several files, in which each message stands once and each true repeat stays."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from functools import cache

from feedveil.inputs.chats.document import Document, Draft
from feedveil.inputs.chats.formats import without


@dataclass
class Chat:
    site: str
    id: str
    title: str | None
    # Each with the date orders that its file allows.
    drafts: list[tuple[Draft, list[str]]] = field(default_factory=list)


def merged_chats(documents: list[Document]) -> list[Chat]:
    present = {
        (document.format["id"], document.site, name)
        for document in documents
        for draft in document.drafts
        for name in (draft.chat, draft.title or draft.chat)
    }
    key_of = cache(lambda author: author.key)
    chats: dict[tuple[str, str], Chat] = {}
    kept: Counter[object] = Counter()
    seen: dict[str, Counter[object]] = defaultdict(Counter)
    known: dict[tuple[str, str | None], str] = {}
    paths = set()
    for number, document in enumerate(documents):
        site, better, path = document.site, document.format.get("yields_to"), document.path
        # The numbered parts of one thread do not overlap. Separate files may.
        counts = seen[str(number) if path in paths else without(document.format.get("part"), path)]
        paths.add(path)
        for draft in document.drafts:
            author, stamp, title = draft.author, draft.stamp, draft.title
            if (better, site, draft.chat) in present or (better, site, title) in present:
                continue
            # Messenger's two downloads give one chat two ids, but the same milliseconds.
            is_exact = stamp and len(stamp.written) == 13 and stamp.written.isdigit()
            at = stamp and stamp.readings.get(document.orders[0])
            what = draft.id or (key_of(author), at, draft.text)
            identity = site, title if is_exact else draft.chat, what
            counts[identity] += 1
            if counts[identity] <= kept[identity]:
                continue
            kept[identity] += 1
            if not (chat := chats.get((site, draft.chat))):
                chat = chats[site, draft.chat] = Chat(site, draft.chat, title)
            if title and (title != chat.id or not chat.title):
                chat.title = title
            chat.drafts.append((draft, document.orders))
            if author.id and author.name:
                known[site, author.id] = author.name
    # A group text names nobody, but its numbers may have names in other chats.
    for chat in chats.values():
        for draft, _ in chat.drafts:
            if not draft.author.name and (name := known.get((chat.site, draft.author.id))):
                draft.author = replace(draft.author, name=name)
    return list(chats.values())
