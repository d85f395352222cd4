"""Exports in plain text, where a line that starts with a time opens a message."""

import re
from collections.abc import Callable
from dataclasses import replace

from feedveil.inputs.chats.formats import Format, line_pattern, pattern
from feedveil.inputs.chats.thread import Thread
from feedveil.inputs.chats.times import Stamp, possible_orders, read_stamp

MAX_NAME = 100


def lines_threads(format: Format, text: str) -> list[Thread]:
    if "section" not in format:
        return [_thread(format, text)]
    _, *parts = line_pattern(format, format["section"]).split(text)
    return [
        replace(_thread(format, part), title=title, partner=title)
        for title, part in zip(parts[::2], parts[1::2], strict=True)
    ]


def _thread(format: Format, text: str) -> Thread:
    headers = _true_headers(format, text)
    first, *ends = [match.start() for match, _ in headers] + [len(text)]
    bodies = [text[match.end() : end] for (match, _), end in zip(headers, ends, strict=True)]
    is_notice = pattern(format.get("senderless", "(?!)")).match
    sender_of = _sender_finder(bodies)
    records = []
    for (match, stamp), body in zip(headers, bodies, strict=True):
        if sender := match.groupdict().get("sender"):
            records.append({"time": match["time"], "sender": sender, "text": body})
        elif not is_notice(body) and (sender := sender_of(body)):
            words = body[len(sender) + 1 :].removeprefix(" ")
            records.append({"time": match["time"], "sender": sender, "text": words, "stamp": stamp})
    has_unread_start = bool(re.search(r"[^\s=-]", text[:first]))
    return Thread(records, has_unread_start=has_unread_start, stamps=[s for _, s in headers])


def _true_headers(format: Format, text: str) -> list[tuple[re.Match[str], Stamp | None]]:
    """A message can quote a chat. A header in another style than the file's is such a quote."""
    firsts = filter(None, (line_pattern(format, each).search(text) for each in format["headers"]))
    first = min(firsts, key=re.Match.start, default=None)
    matches = first.re.finditer(text) if first else ()
    found = [(match, read_stamp(match["time"])) for match in matches]
    order = possible_orders(stamp for _, stamp in found)[0]
    # In a calendar that we cannot read, the messages still count.
    return [(match, stamp) for match, stamp in found if stamp and order in stamp.readings] or found


def _name_before(separator: str, body: str, start: int = 0) -> str | None:
    line = body[:MAX_NAME].partition("\n")[0]
    end = line.find(separator, start)
    return line[:end] if end > 0 else None


def _sender_finder(bodies: list[str]) -> Callable[[str], str | None]:
    """A name ends at the first ": ", unless other lines show that it ends elsewhere."""
    longer: dict[str | None, str | None] = {}
    recurring = set()
    for body in bodies:
        if name := _name_before(": ", body):
            extended = _name_before(": ", body, len(name) + 2)
            if name in longer:
                recurring.add(name)
            longer[name] = extended if longer.get(name, extended) == extended else None

    def sender_of(body: str) -> str | None:
        short, usual = _name_before(":", body), _name_before(": ", body)
        name = short if short in longer and usual not in recurring else usual
        return (longer[name] or name) if name in recurring else name

    return sender_of
