"""The whole graph, for Gephi."""

import networkx as nx

from feedveil.patterns.findings import Findings
from feedveil.patterns.occurrence import Person
from feedveil.patterns.views.labels import colour, label

LONGEST_NAME = 200


def render(findings: Findings) -> str:
    senders = {each.person: each for each in findings.senders}
    recipients = {each.person: each for each in findings.recipients}
    everyone = {**senders, **recipients}
    top_score = max((each.score for each in (*senders.values(), *recipients.values())), default=1)
    graph: nx.DiGraph[int] = nx.DiGraph()
    numbers: dict[Person, int] = {}
    for number, (person, ranked) in enumerate(everyone.items()):
        numbers[person] = number
        sender, recipient = senders.get(person), recipients.get(person)
        scores = [each.score if each else 0.0 for each in (sender, recipient)]
        themes = sender.themes if sender else []
        red, green, blue = bytes.fromhex(colour(ranked.group)[1:])
        graph.add_node(
            number,
            label=label(person, LONGEST_NAME),
            sender_score=scores[0],
            recipient_score=scores[1],
            sent=sender.messages if sender else 0,
            received=recipient.messages if recipient else 0,
            group=ranked.group or 0,
            theme=" ".join(findings.themes[themes[0].theme - 1].words) if themes else "",
            viz={
                "color": {"r": red, "g": green, "b": blue, "a": 1.0},
                "size": round(5 + 25 * (max(scores) / top_score) ** 0.5, 1),
            },
        )
    for link in findings.links:
        graph.add_edge(numbers[link.sender], numbers[link.recipient], weight=link.messages)
    return "\n".join(['<?xml version="1.0" encoding="utf-8"?>', *nx.generate_gexf(graph), ""])
