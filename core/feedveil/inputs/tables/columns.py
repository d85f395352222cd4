"""Matching the columns that a caller needs to a file's own names."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from feedveil.errors import FeedveilError

# Excel's own limit.
MAX_COLUMNS = 16_384
TEXT_NAMES = (
    *("text", "comment", "comments", "message", "messages", "msg", "tweet", "tweets", "post"),
    *("posts", "body", "content", "caption", "sentence", "utterance", "comment_text"),
    *("tweet_text", "message_text", "post_text", "full_text", "comment_body", "message_body"),
)
NUMBER = re.compile(r"\s*[-+]?[\d., ]*\d[kKM%]?\s*")

Sample = Sequence[Mapping[str, object]]


def plain(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).casefold() or name


def filled_cells(sample: Sample, name: str) -> list[str]:
    cells = (str(row[name]) for row in sample if row.get(name) is not None)
    return [cell for cell in cells if cell.strip()]


@dataclass(frozen=True)
class Column:
    """A column that the caller needs, the names that people give it, and how to name another."""

    role: str
    names: Sequence[str]
    hint: str = ""
    optional: bool = False
    # Names that may mean something else, and words in another column's name that suggest so.
    vague: Sequence[str] = ()
    rival: str = ""

    def matches(self, header: Sequence[str]) -> list[str]:
        """Its first name wins outright. Letter case, spaces and punctuation do not count."""
        for names in (self.names[:1], self.names):
            wanted = set(map(plain, names))
            if found := [name for name in header if plain(name) in wanted]:
                return [self.names[0]] if found.count(self.names[0]) == 1 else found
        return []

    def find(self, header: Sequence[str], sample: Sample, file_name: str) -> str | None:
        found = self.matches(header)
        problem, listed = f"no {self.names[0]!r} column. Its columns are", header
        if found and self.role == "text" and plain(found[0]) != plain(self.names[0]):
            problem = f"only numbers in {found[0]!r}, so the text must be elsewhere. It has"
            found = [name for name in found if not _holds_counts(sample, name)]
        if len(found) == 1 and plain(found[0]) in self.vague:
            found += [n for n in header if n != found[0] and re.search(self.rival, n, re.I)]
        if len(found) == 1 or (self.optional and not found):
            return next(iter(found), None)
        if found:
            problem, listed = f"more than one possible {self.role} column", found
        names = ", ".join(repr(name[:40]) for name in listed[:40])
        raise FeedveilError(f"{file_name} has {problem}: {names}. {self.hint}".strip())


def _holds_counts(sample: Sample, name: str) -> bool:
    cells = filled_cells(sample, name)
    return sum(bool(NUMBER.fullmatch(cell)) for cell in cells) > 0.9 * len(cells)


def text_column(name: str | None = None) -> Column:
    return Column("text", [name] if name else TEXT_NAMES, "Choose one with --text-column.")
