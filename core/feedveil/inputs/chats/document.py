"""One file of an export, as the messages that people typed in it."""

import html
import io
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain

from feedveil.inputs.chats.files import Source, damage_explained
from feedveil.inputs.chats.formats import BLANK, Format, pattern, recognise, without
from feedveil.inputs.chats.markup import xml_thread
from feedveil.inputs.chats.refusal import LIMITS, Refusal, warning
from feedveil.inputs.chats.syntaxes import fields_of, threads_of
from feedveil.inputs.chats.thread import Thread
from feedveil.inputs.chats.times import Stamp, possible_orders, read_stamp
from feedveil.message import Author
from feedveil.text import DIRECTION_MARKS, well_formed

HEAD_CHARACTERS = 100_000
PIECE_CHARACTERS = 1_000_000


@dataclass(slots=True)
class Draft:
    """A message before the user has said who she is, and how to read its time."""

    chat: str
    title: str | None
    is_public: bool
    author: Author
    is_owners: bool
    id: str | None
    reply_to: str | None
    stamp: Stamp | None
    text: str


@dataclass
class Document:
    format: Format
    path: str
    site: str
    # In the order that they were sent, as far as the file shows it.
    drafts: list[Draft]
    orders: list[str]
    warnings: list[str]


def read_document(source: Source) -> Document:
    path, is_huge = source.path, source.size > LIMITS["file_bytes"]
    with damage_explained(path), source.open() as file:
        stream = io.TextIOWrapper(file, "utf-8-sig", "replace")
        text = head = stream.read(HEAD_CHARACTERS)
        is_xml = (recognise(path, head) or {}).get("syntax") == "xml"
        if not (is_xml or is_huge or "\0\0" in head):
            text += stream.read()
        if not (format := recognise(path, text)):
            raise Refusal("unknown", path)
        if "refusal" in format:
            raise Refusal(format["refusal"], path)
        if format["syntax"] == "xml":
            threads = [xml_thread(chain([text], iter(partial(stream.read, PIECE_CHARACTERS), "")))]
        elif is_huge:
            raise Refusal("too-large", path)
        else:
            threads = threads_of(format, text)
        return _document(format, path, head, threads)


def _document(format: Format, path: str, head: str, threads: list[Thread]) -> Document:
    named = _names(format, path, head)
    drafts: list[Draft] = []
    stamps: list[Stamp | None] = []
    for thread in threads:
        found = _drafts(format, thread, named)
        drafts += found
        stamps += thread.stamps or [draft.stamp for draft in found]
    orders = possible_orders(stamps)
    warnings = [format["warning"]] if drafts and "warning" in format else []
    if any(thread.has_unread_start for thread in threads):
        warnings.append(warning("unread-start", path))
    if not all(draft.stamp and orders[0] in draft.stamp.readings for draft in drafts):
        warnings.append(warning("unread-times", path))
    sites = (
        sign["site"]
        for sign in format.get("sites", [])
        if pattern(sign.get("path", "")).search(path)
        and pattern(sign.get("content", "")).search(head)
    )
    return Document(format, path, next(sites, format["site"]), drafts, orders, warnings)


def _names(format: Format, path: str, head: str) -> dict[str, str]:
    found = [pattern(each).search(path) for each in format.get("name_in_path", [])]
    found.append(pattern(format.get("name_in_text", "(?!)")).search(head))
    file = re.sub(r"(?: ?\(\d+\))?(?:\.\w+)?(?:/_chat\.txt)?$", "", path).split("/")[-1]
    return {**next((each.groupdict() for each in found if each), {}), "file": file}


def _drafts(format: Format, thread: Thread, named: dict[str, str]) -> list[Draft]:
    words = partial(_as_text, format.get("repair"))
    cleaned = cache(lambda text: DIRECTION_MARKS.sub("", text).strip(BLANK) or None)

    def name(value: object) -> str | None:
        return None if value is None else cleaned(words(value))

    def chat_name(value: object) -> str | None:
        return name(without(format.get("name_strip"), name(value) or ""))

    thread_title = chat_name(thread.title) or name(named.get("title"))
    thread_chat = chat_name(thread.chat) or name(named.get("chat")) or thread_title
    strips, notices = ([pattern(each) for each in format[key]] for key in ("strip", "notices"))
    author_of = cache(Author)
    drafts = []
    for fields in fields_of(format, thread.records):
        get = fields.get
        author = author_of(name(get("sender_id")), name(get("handle")), name(get("sender")))
        if not (text := _typed_words(strips, notices, words(get("text")), author.name or "")):
            continue
        stamp = get("stamp") or read_stamp(words(get("time")).strip(BLANK))
        if stamp and stamp.offset is None and format.get("utc"):
            stamp = stamp._replace(offset=0)
        title = name(get("title"))
        drafts.append(
            Draft(
                chat=thread_chat or title or named["file"],
                title=title or thread_title or (None if thread_chat else named["file"]),
                is_public=thread.public is True,
                author=author,
                is_owners=bool(get("mine")),
                id=name(get("id")),
                reply_to=name(get("reply_to")),
                stamp=stamp,
                text=text,
            )
        )
    _mark_owner(drafts, name(thread.owner), chat_name(thread.partner))
    ends = [d.stamp.readings.get("dmy", 0) if d.stamp else 0 for d in drafts[:1] + drafts[-1:]]
    return drafts[::-1] if format.get("newest_first") and ends[:1] >= ends[1:] else drafts


def _as_text(repair: str | None, value: object) -> str:
    if not isinstance(value, str):
        return str(value) if type(value) in (int, float) else ""
    if repair == "bytes":
        # Meta writes each byte of UTF-8 as a character of its own.
        with suppress(UnicodeError):
            return value.encode("latin-1").decode()
    return well_formed(html.unescape(value) if repair == "entities" else value)


def _typed_words(
    strips: list[re.Pattern[str]], notices: list[re.Pattern[str]], body: str, sender: str
) -> str:
    """The body without the app's own words. A notice that names someone must name its sender."""
    text = body.rstrip(BLANK)
    for strip in strips:
        text = strip.sub("", text, 1)
    text = text.strip(BLANK)
    for notice in notices:
        if found := notice.search(text):
            who = found.groupdict().get("who") or "You"
            if who == "You" or who in sender:
                return ""
    return text


def _mark_owner(drafts: list[Draft], owner: str | None, partner: str | None) -> None:
    """The owner is named outright, or is the one other voice in a chat with a named partner."""
    authors = list(dict.fromkeys(draft.author for draft in drafts))

    def called(who: str | None) -> list[Author]:
        return [each for each in authors if who and who in (each.id, each.handle, each.name)]

    owners, theirs = set(called(owner)), called(partner)
    if theirs and not owner:
        others = {a for a in set(authors) - set(theirs) if bool(a.id) == bool(theirs[0].id)}
        if len({each.id or each.handle or each.name for each in others}) == 1:
            owners = others
    for draft in drafts if owners else ():
        draft.is_owners |= draft.author in owners
