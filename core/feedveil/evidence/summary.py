"""Who, what, how often and how serious: the view of summary.mustache and details.mustache."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import tzinfo
from typing import TypeVar

from feedveil.contract import CATEGORY_NAMES, GRAVE, SENSITIVE, WORDING
from feedveil.evidence.arrangement import Arrangement, Row
from feedveil.evidence.phrases import (
    LIMITS,
    View,
    amount,
    day_name,
    kind_of,
    sender_of,
    shortened,
    time_name,
)
from feedveil.message import Time
from feedveil.patterns import rules
from feedveil.patterns.escalation import find_escalation
from feedveil.patterns.occurrence import Occurrence, grouped
from feedveil.patterns.pile_ons import find_pile_ons
from feedveil.patterns.words import recurring_words

Counted = Sequence[tuple[Row, Occurrence]]
Item = TypeVar("Item")

PAGE_ONE = LIMITS["page_one"]


def summary_view(arrangement: Arrangement, zone: tzinfo | None) -> View:
    counted = arrangement.counted
    exhibits = [row.exhibit for row, _ in counted]
    aimed = [each for row, each in counted if row.exhibit.message.aimed]
    by_sender = grouped(counted, lambda pair: (pair[0].exhibit.message.site, pair[1].sender))
    senders = [_sender(theirs) for theirs in _largest_first(by_sender.values())]
    kinds = grouped(counted, lambda pair: pair[1].category or "")
    days = Counter(each.time.date() for _, each in counted if each.time)
    return {
        **_span(counted),
        "aimed": amount(len(aimed)),
        "not_aimed": amount(len(counted) - len(aimed)),
        "named_senders": amount(sum(bool(sender) for _, sender in by_sender)),
        "unknown_senders": amount(sum(not each.sender for _, each in counted)),
        "confirmed": amount(sum(each.confirmed for each in exhibits)),
        "stated_times": amount(
            sum(bool(e.message.time and e.message.time.stated) for e in exhibits)
        ),
        "from_pictures": amount(sum(each.message.origin == "picture" for each in exhibits)),
        "typed": amount(sum(each.message.origin == "typed" for each in exhibits)),
        "serious": _serious(counted),
        "top_senders": senders[: PAGE_ONE["senders"]],
        "more_senders": amount(len(senders[PAGE_ONE["senders"] :])),
        "senders": senders,
        "kinds": [_kind(theirs) for theirs in _largest_first(kinds.values())],
        "day_rows": [{"day": day_name(day), "count": days[day]} for day in sorted(days)],
        "busiest_day": max(days.values(), default=0),
        "patterns": _patterns(aimed, zone),
    }


def _largest_first(groups: Iterable[list[Item]]) -> list[list[Item]]:
    return sorted(groups, key=len, reverse=True)


def _span(counted: Counted) -> View:
    dates = [each.time.date() for _, each in counted if each.time]
    return {
        "messages": amount(len(counted)),
        "urgent": amount(sum(each.urgent for _, each in counted)),
        "days": amount(len(set(dates))),
        "undated": amount(len(counted) - len(dates)),
        "first_day": day_name(min(dates)) if dates else None,
        "last_day": day_name(max(dates)) if len(set(dates)) > 1 else None,
    }


def _sender(theirs: Counted) -> View:
    rows = [row for row, _ in theirs]
    return {
        **sender_of(rows[0]),
        **_span(theirs),
        "site": shortened(rows[0].exhibit.message.site),
        "stated": amount(sum(row.exhibit.message.author.stated for row in rows)),
        "by_name": amount(sum(row.is_matched_by_name for row in rows)),
        "words": _words(theirs) if rows[0].account else [],
    }


def _kind(theirs: Counted) -> View:
    name = CATEGORY_NAMES.get(theirs[0][1].category or "", WORDING["no_category"])
    return {"kind": name, "messages": amount(len(theirs)), "words": _words(theirs)}


def _words(counted: Counted) -> list[View]:
    words = recurring_words(each.text for _, each in counted)
    return [{"word": word, "count": n, "first": not i} for i, (word, n) in enumerate(words)]


def _serious(counted: Counted) -> View | None:
    """Urgent ones come first, and one of each kind before a second of any."""
    serious = [pair for pair in counted if pair[1].urgent or pair[1].category in (*GRAVE, "sexual")]
    if not serious:
        return None
    firsts = {
        theirs[0][0].number
        for theirs in grouped(serious, lambda p: (p[1].category, p[1].urgent)).values()
    }
    serious.sort(key=lambda pair: (not pair[1].urgent, pair[0].number not in firsts))
    rest = sorted(row.number or 0 for row, _ in serious[PAGE_ONE["quotes"] :])
    return {
        "quotes": [_quote(*pair) for pair in serious[: PAGE_ONE["quotes"]]],
        "numbers": ", ".join(map(str, rest[: PAGE_ONE["numbers"]])),
        "more": amount(len(rest[PAGE_ONE["numbers"] :])),
    }


def _quote(row: Row, occurrence: Occurrence) -> View:
    # Page one is seen by whoever handles the report.
    is_private = occurrence.category in SENSITIVE
    return {
        **sender_of(row),
        "number": row.number,
        "kind": kind_of(row),
        "is_urgent": occurrence.urgent,
        "is_stated": row.exhibit.message.author.stated,
        "day": day_name(occurrence.time) if occurrence.time else None,
        "text": None if is_private else shortened(occurrence.text, PAGE_ONE["quote_characters"]),
    }


def _patterns(aimed: list[Occurrence], zone: tzinfo | None) -> View | None:
    if len(aimed) < rules.REPEATED_MESSAGES:
        return None
    times = [each.time for each in aimed if each.time]
    escalation = find_escalation(aimed, min(times), max(times)) if times else None
    rise, turn = escalation and escalation.rise, escalation and escalation.turn
    by_sender = grouped(aimed, lambda each: each.sender).values()
    pile_ons = [
        {
            "start": time_name(Time(found.start), zone),
            "end": time_name(Time(found.end), zone),
            "crowd": len(found.senders),
            "count": found.messages,
        }
        for found in find_pile_ons(aimed)
    ]
    return {
        "repeated": amount(sum(len(theirs) >= rules.REPEATED_MESSAGES for theirs in by_sender)),
        "least_repeated": rules.REPEATED_MESSAGES,
        "least_senders": rules.PILE_ON_SENDERS,
        "window_minutes": rules.PILE_ON_WINDOW.seconds // 60,
        "pile_on_count": amount(len(pile_ons)),
        "pile_ons": pile_ons,
        "untimed": amount(sum(not (each.sender and each.to_the_minute) for each in aimed)),
        "comparable": bool(escalation and escalation.comparable),
        "rise": rise and vars(rise),
        "turn": turn and {"day": day_name(turn.time), "earlier_messages": turn.earlier_messages},
    }
