"""HTML and XML, read as a stream of tags. No document is built, so nothing in it runs or loads."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from lxml import etree

from feedveil.inputs.chats.formats import Format
from feedveil.inputs.chats.thread import Thread

BREAKS = ("br", "div", "p", "li")
HELD = 100_000


class _Html:
    def __init__(self, elements: Mapping[str, list[str]]) -> None:
        self._roles = {selector: role for role in elements for selector in elements[role]}
        self._open: list[str | None] = [None]
        self._page: dict[str, list[str]] = {}
        self._record: dict[str, list[str]] = {}
        self._records: list[dict[str, str]] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        classes = attributes["class"].split(" ") if "class" in attributes else ()
        selectors = (tag, *(each for name in classes for each in (f".{name}", f"{tag}.{name}")))
        own, outer = next(filter(None, map(self._roles.get, selectors)), None), self._open[-1]
        if own == "sender" and not outer:
            self._record = {}
        self._open.append(own if own == "skip" else outer or own)
        if tag in BREAKS:
            self.data("\n")

    def data(self, text: str) -> None:
        if (role := self._open[-1]) and role != "skip":
            fields = self._page if role.endswith("title") else self._record
            fields.setdefault(role, []).append(text)

    def end(self, _tag: str) -> None:
        if self._open.pop() == "time" and not self._open[-1]:
            self._records.append({role: "".join(parts) for role, parts in self._record.items()})
            self._record = {}

    def close(self) -> Thread:
        title = self._page.get("title") or self._page.get("page_title", [])
        return Thread(self._records, title="".join(title))


def html_thread(format: Format, html: str) -> Thread:
    parser = etree.HTMLParser(target=_Html(format["elements"]), huge_tree=True, encoding="utf-8")
    return etree.fromstring(html.encode(), parser)


class _Xml:
    """Each child of the root, as its attributes and a list for each kind of child."""

    def __init__(self) -> None:
        self._open: list[dict[str, Any]] = []
        self._records: list[dict[str, Any]] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        element = dict(attributes)
        element.pop("data", None)
        if len(self._open) == 1:
            self._records.append(element)
        elif self._open and isinstance(self._open[-1].get(tag), list):
            self._open[-1][tag].append(element)
        elif self._open:
            self._open[-1][tag] = [element]
        self._open.append(element)

    def end(self, _tag: str) -> None:
        self._open.pop()

    def doctype(self, *_: object) -> None:
        raise SyntaxError("A DOCTYPE can define entities.")

    def close(self) -> Thread:
        return Thread(self._records)


def xml_thread(pieces: Iterable[str]) -> Thread:
    parser = etree.XMLParser(target=_Xml(), huge_tree=True, encoding="utf-8")
    held = ""
    for piece in pieces:
        text = held + piece
        end = max(len(text.rstrip("&#;0123456789")), len(text) - HELD)
        parser.feed(_legal(text[:end]))
        held = text[end:]
    parser.feed(_legal(held))
    return parser.close()


def _legal(xml: str) -> bytes:
    """Phones write an emoji as two entities, and keep control characters. XML allows neither."""
    xml = re.sub(r"&#(5[5-7]\d{3});", lambda code: chr(int(code[1])), xml)
    xml = re.sub(r"&#(?:[0-8]|1[124-9]|2\d|3[01]|6553[45]);", "\ufffd", xml)
    xml = re.sub("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", "\ufffd", xml)
    return xml.encode("utf-16", "surrogatepass").decode("utf-16", "replace").encode()
