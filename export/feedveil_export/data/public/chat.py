"""Readers of everyday chat and comments, which carry no labels of their own."""

import html
import json
import re
import zipfile
from collections.abc import Iterator
from xml.etree import ElementTree

from feedveil_export.data.example import Example
from feedveil_export.data.public.catalog import DataSet

_CHAT_LINE = re.compile(r"(?:\[[\d:]+\] )?([^:\s]+): (.+)")
_QUOTED_LINE = re.compile(r"^\s*>.*$", re.MULTILINE)
_REDDIT_NOTICE = re.compile(r"^\[(deleted|removed)|I am a bot|^!\[(gif|img)\]\(\S+\)$")


def twitch_lines(data: DataSet, name: str) -> Iterator[tuple[str, str]]:
    """A stream's senders and texts, in order."""
    matches = (_CHAT_LINE.fullmatch(line.strip()) for line in data.lines(name))
    return ((m[1], m[2]) for m in matches if m and not m[1].lower().endswith(("bot", "elements")))


def twitch(data: DataSet) -> Iterator[Example]:
    return (Example(text) for name in data.files for _, text in twitch_lines(data, name))


def nus_sms(data: DataSet) -> Iterator[Example]:
    with zipfile.ZipFile(data.path(next(iter(data.files)))) as archive:
        root = ElementTree.fromstring(archive.read(archive.namelist()[0]))
    return (Example(html.unescape(e.text or ""), likely_harmless=True) for e in root.iter("text"))


def twitter_chains(data: DataSet) -> Iterator[Example]:
    return (Example(html.unescape(line)) for line in data.lines("TwitterConvCorpus.txt"))


def figlang(data: DataSet) -> Iterator[Example]:
    for name in data.files:
        for chain in map(json.loads, data.lines(name)):
            yield from (Example(html.unescape(t)) for t in (*chain["context"], chain["response"]))


def youtube_2023(data: DataSet) -> Iterator[Example]:
    for name in data.files:
        for row in data.rows(name):
            yield Example(html.unescape(row["comment"].rpartition("[REPLY]")[2]).strip())


def reddit_comments(data: DataSet) -> Iterator[Example]:
    for name in data.files:
        for row in data.rows(name, ("subreddit", "subreddit_id", "body", "time")):
            if not _REDDIT_NOTICE.search(row["body"]):
                yield Example(_QUOTED_LINE.sub("", html.unescape(row["body"])).strip())
