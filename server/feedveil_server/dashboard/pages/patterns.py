"""Escalation, pile-ons, repeated senders and recurring words, in what a child has lately shared."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from flask import Blueprint, render_template

from feedveil.patterns import rules
from feedveil.patterns.activity import Periods
from feedveil.patterns.escalation import Escalation, find_escalation
from feedveil.patterns.occurrence import Key, Occurrence, Person, grouped, in_time_order
from feedveil.patterns.pile_ons import find_pile_ons
from feedveil.patterns.words import recurring_words
from feedveil_server.dashboard.ownership import own_child
from feedveil_server.dashboard.templating import local
from feedveil_server.dashboard.transaction import db
from feedveil_server.family import patterns
from feedveil_server.storage.columns import now

SHOWN = 8

blueprint = Blueprint("patterns", __name__, url_prefix="/children/<id:child_id>/patterns")


@dataclass(frozen=True)
class Repeater:
    person: Person
    messages: Sequence[Occurrence]
    days: int
    activity: list[int]
    escalation: Escalation


@blueprint.get("")
def show(child_id: int) -> str:
    child, end = own_child(child_id), now()
    recent = patterns.recent(db(), child, end)
    messages, cut_at = recent.messages, recent.cut_at
    page = {"child": child, "messages": messages, "weeks": patterns.PERIOD.days // 7}
    if len(messages) < rules.REPEATED_MESSAGES:
        return render_template("patterns.html", **page)
    first = min((message.time for message in messages if message.time), default=local(end))
    start = cut_at or first
    periods = Periods.between(first.date(), local(end).date())
    senders = [
        (person, theirs)
        for person, theirs in _largest_first(grouped(messages, lambda message: message.sender))
        if len(theirs) >= rules.REPEATED_MESSAGES
    ]
    kinds = _largest_first(grouped(messages, lambda message: message.category))
    return render_template(
        "patterns.html",
        **page,
        rules=rules,
        cut_off=bool(cut_at),
        shown=SHOWN,
        periods=periods,
        escalation=find_escalation(messages, start, end),
        pile_ons=find_pile_ons(messages)[::-1],
        repeaters=[_repeater(*each, periods, start, end) for each in senders[:SHOWN]],
        more_repeaters=len(senders[SHOWN:]),
        unknown=sum(not message.sender for message in messages),
        sender_keys=recent.sender_keys,
        kinds=[(kind, len(of), recurring_words(each.text for each in of)) for kind, of in kinds],
    )


def _largest_first(groups: dict[Key, list[Occurrence]]) -> list[tuple[Key, list[Occurrence]]]:
    return sorted(groups.items(), key=lambda pair: -len(pair[1]))


def _repeater(
    person: Person, theirs: list[Occurrence], periods: Periods, start: datetime, end: datetime
) -> Repeater:
    days = len({time.date() for time, _ in in_time_order(theirs)})
    return Repeater(
        person, theirs, days, periods.counts(theirs), find_escalation(theirs, start, end)
    )
