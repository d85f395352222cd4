"""An SVG of the top senders and recipients: two columns, so that no name can hide another."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

from feedveil.patterns.activity import Periods
from feedveil.patterns.findings import Findings, Link, Ranked
from feedveil.patterns.occurrence import Person
from feedveil.patterns.views.labels import CAUTION, colour, counted, day_name, label

TOP_SENDERS, TOP_RECIPIENTS = 12, 8
WIDTH, MARGIN, TOP, ROW = 1040, 28, 128, 42
STRIP_WIDTH, SENDERS_AT, RECIPIENTS_AT, NAME_WIDTH = 186, 480, 760, 236
QUIET = "#58635f"


def render(findings: Findings) -> str:
    senders, recipients, links = _chosen(findings)
    rows = max(len(senders), len(recipients))
    notes = _notes(findings, len(senders), len(recipients))
    bottom = TOP + ROW * rows
    height = bottom + 20 * len(notes) + MARGIN
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {WIDTH} {height}")
    svg.attrib |= {"width": str(WIDTH), "font-family": "sans-serif", "fill": "#24302e"}
    _add(svg, "title").text = "Who sent flagged messages to whom"
    _add(svg, "rect", width=WIDTH, height=height, fill="#fff")
    _text(svg, "Who sent flagged messages to whom", MARGIN, 44, 22, font_weight="bold")
    flagged = f"Flagged: {findings.flagged:,} of {counted(findings.messages, 'message')}."
    _text(svg, flagged, MARGIN, 68, 14, fill=QUIET)
    if rows:
        _text(svg, "Senders", SENDERS_AT - 20, TOP - 20, 14, font_weight="bold", text_anchor="end")
        _text(svg, "Recipients", RECIPIENTS_AT + 20, TOP - 20, 14, font_weight="bold")
    left, right = _heights(senders, rows), _heights(recipients, rows)
    _draw_links(svg, links, {s.person: (s, y) for s, y in left}, {r.person: y for r, y in right})
    _draw_people(svg, left, SENDERS_AT, -1, "sent")
    _draw_people(svg, right, RECIPIENTS_AT, 1, "received")
    if findings.periods and senders:
        _draw_activity(svg, left, findings.periods)
    for line, note in enumerate(notes, 1):
        _text(svg, note, MARGIN, bottom + 20 * line, 12, fill=QUIET)
    return tostring(svg, "unicode") + "\n"


def _chosen(findings: Findings) -> tuple[Sequence[Ranked], Sequence[Ranked], list[Link]]:
    """The top of each list, and each one's chief counterpart, so that nobody stands unlinked."""
    top_senders = {each.person for each in findings.senders[:TOP_SENDERS]}
    top_recipients = {each.person for each in findings.recipients[:TOP_RECIPIENTS]}
    weakest_first = findings.links[::-1]
    targets = {k.sender: k.recipient for k in weakest_first if k.sender in top_senders}
    sources = {k.recipient: k.sender for k in weakest_first if k.recipient in top_recipients}
    senders, recipients = top_senders | {*sources.values()}, top_recipients | {*targets.values()}
    return (
        [each for each in findings.senders if each.person in senders],
        [each for each in findings.recipients if each.person in recipients],
        [k for k in weakest_first if k.sender in senders and k.recipient in recipients],
    )


def _heights(people: Sequence[Ranked], rows: int) -> list[tuple[Ranked, float]]:
    """Group by group, so that few lines cross."""
    in_order = sorted(people, key=lambda each: (each.group is None, each.group, each.rank))
    return [(each, TOP + ROW * rows * (n + 0.5) / len(people)) for n, each in enumerate(in_order)]


def _draw_links(
    svg: Element,
    links: list[Link],
    senders: dict[Person, tuple[Ranked, float]],
    recipients: dict[Person, float],
) -> None:
    bend = (SENDERS_AT + RECIPIENTS_AT) / 2
    for link in links:
        (sender, start), end = senders[link.sender], recipients[link.recipient]
        line = _add(
            svg,
            "path",
            d=f"M{SENDERS_AT} {start:g}C{bend} {start:g} {bend} {end:g} {RECIPIENTS_AT} {end:g}",
            fill="none",
            stroke=colour(sender.group),
            stroke_opacity=0.45,
            stroke_width=1 + min(13, links[-1].messages) * link.messages / links[-1].messages,
        )
        _add(line, "title").text = counted(link.messages, "message")


def _draw_people(
    svg: Element, people: list[tuple[Ranked, float]], x: int, side: int, verb: str
) -> None:
    top_score = max((each.score for each, _ in people), default=1)
    anchor, name_at = ("start", 0) if side > 0 else ("end", NAME_WIDTH)
    for each, y in people:
        radius = 4 + 9 * (each.score / top_score) ** 0.5
        _add(svg, "circle", cx=x, cy=y, r=radius, fill=colour(each.group))
        # An inner svg clips, so that wide letters and stacked accents stay in their own row.
        left = x + 20 * side - name_at
        box = _add(svg, "svg", x=left, y=y - 18, width=NAME_WIDTH, height=20)
        _text(box, label(each.person, 22), name_at, 15, 14, text_anchor=anchor)
        facts = f"Rank {each.rank:,}: {each.messages:,} {verb}"
        facts += f", {each.urgent:,} urgent" if each.urgent else ""
        _text(svg, facts, x + 20 * side, y + 14, 11, fill=QUIET, text_anchor=anchor)


def _draw_activity(svg: Element, senders: list[tuple[Ranked, float]], periods: Periods) -> None:
    most = max(max(each.activity) for each, _ in senders) or 1
    step = min(24, STRIP_WIDTH / periods.count)
    _text(svg, f"Each {periods.name}", MARGIN, TOP - 20, 14, font_weight="bold")
    _text(
        svg, f"from {day_name(periods.first_day)}; up to {most:,}", MARGIN, TOP - 4, 11, fill=QUIET
    )
    for each, y in senders:
        _add(svg, "rect", x=MARGIN, y=y + 14, width=step * periods.count, height=1, fill="#d8dcda")
        for index, count in enumerate(each.activity):
            if count:
                tall, left, fill = 2 + 26 * count / most, MARGIN + step * index, colour(each.group)
                _add(svg, "rect", x=left, y=y + 14 - tall, width=step * 0.8, height=tall, fill=fill)


def _notes(findings: Findings, senders: int, recipients: int) -> list[str]:
    notes = []
    if "ranking" in findings.too_little_data:
        notes.append("There is too little data to show patterns. Some bullying is not detected.")
    if senders or recipients:
        notes.append(
            f"Shown: {senders} of {counted(len(findings.senders), 'sender')} and {recipients} of "
            f"{counted(len(findings.recipients), 'recipient')}. A thicker line is more messages, "
            "a larger dot a higher score, and a colour a group."
        )
    if findings.without_sender:
        notes.append(f"From unknown senders: {counted(findings.without_sender, 'message')}.")
    return [*notes, CAUTION]


def _add(parent: Element, tag: str, **attributes: str | float) -> Element:
    values = {
        name.replace("_", "-"): value if isinstance(value, str) else f"{value:.5g}"
        for name, value in attributes.items()
    }
    return SubElement(parent, tag, values)


def _text(parent: Element, text: str, x: float, y: float, size: int, **attributes: str) -> None:
    _add(parent, "text", x=x, y=y, font_size=size, **attributes).text = text
