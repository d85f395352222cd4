"""Which messages came from one account, and what to call it.

A site does not give the same facts about an author on every message: Discord shows an id only once
they have a picture. So an author with no id joins the one account on that site that has their
handle or, if they have no handle, their name. Where several accounts fit, they join none.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from feedveil.contract import WORDING
from feedveil.message import Author, Message, plain_name

# A site, and an author's key on it.
Key = tuple[str, str]


@dataclass(frozen=True)
class Account:
    # The `Author.key` that says most about it.
    key: str
    # The latest name that it showed.
    shown: str | None
    # The same, but numbered where another account on the site shows it too.
    name: str
    handle: str | None


def accounts_of(messages: Sequence[Message]) -> list[Account | None]:
    """Each message's account, or None where its author is unknown. Give them oldest first."""
    authors = [(message.site, message.author) for message in messages]
    keys = _keys(list(dict.fromkeys(authors)))
    latest: dict[Key, Author] = {}
    for site, author in authors:
        key = keys.get((site, author))
        if key and key[1] == author.key and (key not in latest or _can_rename(author)):
            latest[key] = author
    names = _distinct_names(latest)
    accounts = {
        key: Account(key[1], last.shown, names[key], last.handle) for key, last in latest.items()
    }
    return [accounts[keys[each]] if each in keys else None for each in authors]


def _can_rename(author: Author) -> bool:
    return bool(author.shown) and not author.stated


def _keys(authors: list[tuple[str, Author]]) -> dict[tuple[str, Author], Key]:
    keys = {}
    owners: dict[Key, set[Key]] = defaultdict(set)
    for site, author in sorted(authors, key=lambda each: (not each[1].id, not each[1].handle)):
        if own := author.key:
            fitting = owners[site, own]
            key = keys[site, author] = next(iter(fitting)) if len(fitting) == 1 else (site, own)
            for alias in (Author(handle=author.handle).key, Author(name=author.name).key):
                if alias and alias != own:
                    owners[site, alias].add(key)
    return keys


def _distinct_names(authors: dict[Key, Author]) -> dict[Key, str]:
    names = {key: author.shown or WORDING["unnamed_account"] for key, author in authors.items()}
    taken = Counter((site, plain_name(name)) for (site, _), name in names.items())
    numbers: dict[Key, count[int]] = defaultdict(lambda: count(1))
    for key, name in names.items():
        shared = key[0], plain_name(name)
        if taken[shared] > 1:
            labels = (WORDING["namesake"].format(name=name, number=n) for n in numbers[shared])
            names[key] = next(label for label in labels if not taken[key[0], plain_name(label)])
    return names
