"""The top of each list, for a terminal."""

import io
import math
import shutil
from collections.abc import Iterator, Sequence

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table

from feedveil.patterns.escalation import Escalation
from feedveil.patterns.findings import Findings, Ranked, Sender
from feedveil.patterns.rules import PILE_ON_SENDERS, PILE_ON_WINDOW
from feedveil.patterns.views.labels import CAUTION, counted, day_name, label, safe

ROWS = 15
BARS = "·▁▂▃▄▅▆▇█"
TOO_LITTLE = {
    "ranking": "There is too little data for this ranking to mean much.",
    "pile_ons": "Too little data: this needs known senders, and times of day.",
    "escalation": "Too little data to say whether messages are growing more frequent.",
    "themes": "Too little data: too few flagged messages share any words.",
}


def render(findings: Findings) -> str:
    text = io.StringIO()
    width = shutil.get_terminal_size((120, 24)).columns
    # Plain, or a name such as [red] or :smile: would be obeyed.
    console = Console(
        file=text, width=width, markup=False, emoji=False, highlight=False, color_system=None
    )
    for part in _parts(findings):
        console.print(part)
    return "".join(f"{line.rstrip()}\n" for line in text.getvalue().splitlines())


def _parts(findings: Findings) -> Iterator[RenderableType]:
    yield from _opening(findings)
    if not findings.flagged:
        yield "There is too little data to show patterns. Some bullying is not detected."
        return
    sections = {
        "Senders": _senders,
        "Activity": _activity,
        "Recipients": _recipients,
        "Groups": _groups,
        "Pile-ons": _pile_ons,
        "Escalation": _escalation,
        "Themes": _themes,
    }
    for title, section in sections.items():
        if parts := list(section(findings)):
            yield f"\n{title.upper()}"
            yield from parts
    yield f"\n{CAUTION}"


def _opening(findings: Findings) -> Iterator[str]:
    yield f"Flagged: {findings.flagged:,} of {counted(findings.messages, 'message')}."
    if findings.to_self:
        yield f"Left out: {findings.to_self:,} more that senders sent to themselves."
    missing = {
        "sender": findings.without_sender,
        "recipient": findings.without_recipient,
        "time": findings.without_time,
    }
    for what, count in missing.items():
        if count:
            yield f"With no known {what}: {count:,}."
    if findings.flagged and "ranking" in findings.too_little_data:
        yield TOO_LITTLE["ranking"]


def _table(header: str, rows: Sequence[Sequence[object]], total: int) -> Iterator[RenderableType]:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for title, cell in zip(header.split(), rows[0] if rows else (), strict=False):
        table.add_column(
            title, justify="left" if isinstance(cell, str) else "right", overflow="fold"
        )
    for row in rows:
        table.add_row(*map(_cell, row))
    if rows:
        yield table
    if total > len(rows):
        yield f"And {total - len(rows):,} more: --format json lists all."


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3f}" if value >= 0.01 else f"{value:.2g}"
    return f"{value:,}" if isinstance(value, int) else str(value)


def _senders(findings: Findings) -> Iterator[RenderableType]:
    rows = [
        (*_standing(each), each.recipients, each.group or 0, _shares(each))
        for each in findings.senders[:ROWS]
    ]
    header = "# sender score sent urgent days recipients group themes"
    return _table(header, rows, len(findings.senders))


def _recipients(findings: Findings) -> Iterator[RenderableType]:
    rows = [
        (*_standing(each), each.senders, each.group or 0) for each in findings.recipients[:ROWS]
    ]
    header = "# recipient score received urgent days senders group"
    return _table(header, rows, len(findings.recipients))


def _standing(each: Ranked) -> tuple[object, ...]:
    return each.rank, label(each.person), each.score, each.messages, each.urgent, each.days


def _shares(sender: Sender) -> str:
    return ", ".join(f"{each.theme} ({each.share:.0%})" for each in sender.themes)


def _activity(findings: Findings) -> Iterator[RenderableType]:
    senders = [each for each in findings.senders[:ROWS] if each.last]
    if not findings.periods or findings.periods.count < 2 or not senders:
        return
    most = max(max(each.activity) for each in senders) or 1
    yield (
        f"One mark each {findings.periods.name} from {day_name(findings.periods.first_day)}. "
        f"The tallest is {counted(most, 'message')}."
    )
    rows = [
        (
            label(each.person),
            "".join(BARS[-(-8 * n // most)] for n in each.activity),
            day_name(each.last),
        )
        for each in senders
    ]
    yield from _table("sender messages latest", rows, 0)


def _groups(findings: Findings) -> Iterator[RenderableType]:
    if len(findings.groups) < 2:
        return
    rows = [
        (group.number, len(group.members), group.messages, _few(list(map(label, group.members))))
        for group in findings.groups[:ROWS]
    ]
    yield "People with flagged messages among them: senders and their recipients alike."
    yield from _table("group people messages names", rows, len(findings.groups))


def _pile_ons(findings: Findings) -> Iterator[RenderableType]:
    if "pile_ons" in findings.too_little_data:
        yield TOO_LITTLE["pile_ons"]
    elif not findings.pile_ons:
        minutes = PILE_ON_WINDOW.seconds // 60
        yield f"None: it takes {PILE_ON_SENDERS} senders to one recipient within {minutes} minutes."
    rows = [
        (
            label(found.recipient),
            f"{day_name(found.start)} {found.start:%H:%M}",
            math.ceil((found.end - found.start).total_seconds() / 60),
            found.messages,
            _few(list(map(label, found.senders))),
        )
        for found in findings.pile_ons[:ROWS]
        if found.recipient
    ]
    yield from _table("recipient began minutes messages senders", rows, len(findings.pile_ons))


def _escalation(findings: Findings) -> Iterator[RenderableType]:
    for role, people in (("From", findings.senders), ("To", findings.recipients)):
        found = [(each, change) for each in people for change in _changes(each.escalation)]
        yield from (f"{role} {label(each.person)}: {change}" for each, change in found[:ROWS])
        if found[ROWS:]:
            yield f"And {len(found) - ROWS:,} more: --format json lists all."
    if "escalation" in findings.too_little_data:
        yield TOO_LITTLE["escalation"]
    elif not any(each.escalation.rise for each in (*findings.senders, *findings.recipients)):
        yield "No clear rise in how often they come."


def _changes(escalation: Escalation) -> Iterator[str]:
    if rise := escalation.rise:
        yield (
            f"{rise.recent_messages:,} in the log's last {rise.recent_days} days, "
            f"after {rise.earlier_messages:,} in the {rise.earlier_days} days before."
        )
    if turn := escalation.turn:
        day = day_name(turn.time)
        yield f"the first urgent message on {day}, after {turn.earlier_messages:,} others."


def _themes(findings: Findings) -> Iterator[RenderableType]:
    if not findings.themes:
        yield TOO_LITTLE["themes"]
    rows = [
        (theme.number, theme.messages, theme.category or "", safe(", ".join(theme.words)))
        for theme in findings.themes
    ]
    yield from _table("theme messages mostly words", rows, 0)


def _few(names: list[str], shown: int = 4) -> str:
    return ", ".join(names[:shown]) + (f" and {len(names) - shown:,} more" if names[shown:] else "")
