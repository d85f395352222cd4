"""Everything that `feedveil who` says about a log. These fields are its JSON."""

from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from feedveil.patterns.activity import Periods
from feedveil.patterns.escalation import Escalation, find_escalation
from feedveil.patterns.groups import Group, find_groups
from feedveil.patterns.message_log import MessageLog
from feedveil.patterns.occurrence import Occurrence, Person, grouped
from feedveil.patterns.pile_ons import PileOn, find_pile_ons
from feedveil.patterns.ranking import hits
from feedveil.patterns.rules import REPEATED_MESSAGES
from feedveil.patterns.themes import Share, Theme, find_themes

MIN_RANKED_MESSAGES = 5


@dataclass(frozen=True)
class Ranked:
    name: str
    site: str
    # Equal scores share a rank.
    rank: int
    score: float
    messages: int
    urgent: int
    days: int
    first: datetime | None
    last: datetime | None
    group: int | None
    escalation: Escalation
    # A count for each of the findings' periods.
    activity: list[int]

    @property
    def person(self) -> Person:
        return Person(self.name, self.site)


@dataclass(frozen=True)
class Sender(Ranked):
    recipients: int
    # Has sent one recipient several.
    repeated: bool
    themes: list[Share]


@dataclass(frozen=True)
class Recipient(Ranked):
    senders: int


@dataclass(frozen=True)
class Link:
    sender: Person
    recipient: Person
    messages: int


@dataclass(frozen=True)
class Findings:
    messages: int
    flagged: int
    to_self: int
    without_sender: int
    without_recipient: int
    without_time: int
    # The parts that there is too little data for: ranking, pile_ons, escalation, themes.
    too_little_data: list[str]
    periods: Periods | None
    senders: list[Sender]
    recipients: list[Recipient]
    links: list[Link]
    groups: list[Group]
    modularity: float | None
    pile_ons: list[PileOn]
    themes: list[Theme]


def find_patterns(log: MessageLog, topics: int | None = None) -> Findings:
    messages, span = log.flagged, log.first_and_last
    periods = span and Periods.between(span[0].date(), span[1].date())
    links = Counter((m.sender, m.recipient) for m in messages if m.sender and m.recipient)
    # Each unknown is someone new, so that the other end of the message still counts.
    ends: Counter[tuple[Hashable, Hashable]] = Counter(
        (m.sender or number, m.recipient or number) for number, m in enumerate(messages)
    )
    sender_scores, recipient_scores = hits(ends)
    groups, modularity = find_groups(links)
    group_of = {member: group.number for group in groups for member in group.members}
    themes = find_themes(messages, topics)
    sent, received = grouped(messages, lambda m: m.sender), grouped(messages, lambda m: m.recipient)

    def facts(person: Person, theirs: list[Occurrence]) -> dict[str, Any]:
        times = [message.time for message in theirs if message.time]
        return {
            **vars(person),
            "messages": len(theirs),
            "urgent": sum(message.urgent for message in theirs),
            "days": len({time.date() for time in times}),
            "first": min(times, default=None),
            "last": max(times, default=None),
            "group": group_of.get(person),
            "escalation": find_escalation(theirs, *span) if span else Escalation(False, None, None),
            "activity": periods.counts(theirs) if periods else [],
        }

    senders = []
    for person, rank, score in _ranking(sent, sender_scores):
        targets = Counter(message.recipient for message in sent[person] if message.recipient)
        senders.append(
            Sender(
                **facts(person, sent[person]),
                rank=rank,
                score=score,
                recipients=len(targets),
                repeated=max(targets.values(), default=0) >= REPEATED_MESSAGES,
                themes=themes.of_sender.get(person, []),
            )
        )
    recipients = [
        Recipient(
            **facts(person, received[person]),
            rank=rank,
            score=score,
            senders=len({message.sender for message in received[person] if message.sender}),
        )
        for person, rank, score in _ranking(received, recipient_scores)
    ]
    pile_ons = [found for theirs in received.values() for found in find_pile_ons(theirs)]
    enough = {
        "ranking": len(messages) >= MIN_RANKED_MESSAGES,
        "pile_ons": any(m.time and m.to_the_minute and m.sender for m in messages),
        "escalation": any(each.escalation.comparable for each in (*senders, *recipients)),
        "themes": bool(themes.found),
    }
    return Findings(
        messages=log.size,
        flagged=len(messages),
        to_self=log.to_self,
        without_sender=sum(not message.sender for message in messages),
        without_recipient=sum(not message.recipient for message in messages),
        without_time=sum(not message.time for message in messages),
        too_little_data=[part for part, has_enough in enough.items() if not has_enough],
        periods=periods,
        senders=senders,
        recipients=recipients,
        links=[Link(*pair, count) for pair, count in links.most_common()],
        groups=groups,
        modularity=None if modularity is None else round(modularity, 4),
        pile_ons=sorted(pile_ons, key=lambda found: (-len(found.senders), found.start)),
        themes=themes.found,
    )


def _ranking(
    people: Mapping[Person, object], scores: Mapping[Hashable, float]
) -> list[tuple[Person, int, float]]:
    rounded = sorted((-float(f"{scores[person]:.6g}"), person) for person in people)
    ranks: dict[float, int] = {}
    return [
        (person, ranks.setdefault(score, place), -score)
        for place, (score, person) in enumerate(rounded, 1)
    ]
