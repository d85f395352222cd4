"""The evidence report's patterns. The extension's SummaryView describes the view.

Its themes are plain counts, not Bully-LDA's, so that a reader can check them against the messages.
"""

from collections.abc import Sequence
from typing import Any

from feedveil.patterns.escalation import find_escalation
from feedveil.patterns.message import Message, Person, grouped, in_time_order
from feedveil.patterns.pile_ons import PileOn, find_pile_ons
from feedveil.patterns.rules import PILE_ON_SENDERS, PILE_ON_WINDOW, REPEATED_MESSAGES
from feedveil.patterns.words import recurring_words
from feedveil_server import wording
from feedveil_server.family.patterns import repeated_senders

View = dict[str, Any]


def summary_view(messages: Sequence[Message]) -> View | None:
    """Of the messages aimed at the child, oldest first. None if they are too few."""
    if len(messages) < REPEATED_MESSAGES:
        return None
    times = [time for time, _ in in_time_order(messages)]
    escalation = find_escalation(messages, times[0], times[-1])
    kinds = grouped(messages, lambda message: message.category)
    return {
        "aimed_count": len(messages),
        "unknown_count": sum(not message.sender for message in messages) or None,
        "least_repeated": REPEATED_MESSAGES,
        "least_senders": PILE_ON_SENDERS,
        "window_minutes": PILE_ON_WINDOW.seconds // 60,
        "repeated": [_sender(sender, theirs) for sender, theirs in repeated_senders(messages)],
        "pile_ons": [_pile_on(found) for found in find_pile_ons(messages)],
        "comparable": escalation.comparable,
        "rise": escalation.rise and vars(escalation.rise),
        "turn": escalation.turn
        and {
            "day": wording.full_date(escalation.turn.time),
            "earlier_messages": escalation.turn.earlier_messages,
        },
        "themes": [
            {"kind": wording.CATEGORIES[kind], "post_count": len(theirs), "words": _words(theirs)}
            for kind, theirs in sorted(kinds.items(), key=lambda pair: -len(pair[1]))
        ],
    }


def _sender(sender: Person, theirs: list[Message]) -> View:
    return {
        "author": sender.name,
        "site": sender.site,
        "post_count": len(theirs),
        "words": _words(theirs),
    }


def _pile_on(found: PileOn) -> View:
    return {
        "start": wording.full_moment(found.start),
        "end": wording.full_moment(found.end),
        "sender_count": len(found.senders),
        "post_count": found.messages,
        "exact": found.exact,
    }


def _words(messages: list[Message]) -> str | None:
    recurring = recurring_words(message.text for message in messages)
    return ", ".join(f"“{word}” ({count})" for word, count in recurring) or None
