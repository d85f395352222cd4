"""Groups of people with more flagged messages among them than with others."""

from collections.abc import Mapping
from dataclasses import dataclass

import networkx as nx

from feedveil.patterns.occurrence import Person


@dataclass(frozen=True)
class Group:
    number: int
    members: list[Person]
    messages: int


def find_groups(links: Mapping[tuple[Person, Person], int]) -> tuple[list[Group], float | None]:
    """Louvain's groups, with the most messages first, and their modularity."""
    if not links:
        return [], None
    people = list(dict.fromkeys(person for pair in links for person in pair))
    # Numbers, because sets of them are ordered alike in every run.
    numbers = {person: number for number, person in enumerate(people)}
    graph: nx.Graph[int] = nx.Graph()
    for (sender, recipient), count in links.items():
        back = links.get((recipient, sender), 0)
        graph.add_edge(numbers[sender], numbers[recipient], weight=count + back)
    found = nx.community.louvain_communities(graph, threshold=1e-4, seed=0)
    group_of = {node: index for index, nodes in enumerate(found) for node in nodes}
    inside = [0] * len(found)
    for one, other, count in graph.edges(data="weight"):
        if group_of[one] == group_of[other]:
            inside[group_of[one]] += count
    order = sorted(range(len(found)), key=lambda index: (-inside[index], min(found[index])))
    groups = [
        Group(number, sorted(people[node] for node in found[index]), inside[index])
        for number, index in enumerate(order, 1)
    ]
    return groups, nx.community.modularity(graph, found)
