"""HITS: a sender scores by whom they send to, and a recipient by who sends to them.

Plain HITS gives all its score to the densest corner of a graph and none to the rest, however many
messages they sent. Here each connected part keeps its own share of the messages, and half of
every score is the person's own share, so that nobody can sink below that half.
"""

from collections.abc import Hashable, Mapping
from typing import TypeVar

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from feedveil.patterns.gibbs import Ids, numbered

LINK_SHARE = 0.5
MAX_ROUNDS = 200

Node = TypeVar("Node", bound=Hashable)
Scores = NDArray[np.number]


def hits(links: Mapping[tuple[Node, Node], int]) -> tuple[dict[Node, float], dict[Node, float]]:
    """Senders' and recipients' scores, each summing to 1, from the messages between each pair."""
    if not links:
        return {}, {}
    senders, sender_nodes = numbered(sender for sender, _ in links)
    recipients, recipient_nodes = numbered(recipient for _, recipient in links)
    weights = np.fromiter(links.values(), float)
    weights /= weights.sum()
    parts = _parts(senders, recipients)
    part_shares = np.bincount(parts, weights)

    def spread(scores: Scores, source: Ids, target: Ids) -> Scores:
        flow = weights * scores[source]
        flow *= (part_shares / np.bincount(parts, flow))[parts]
        return np.bincount(target, LINK_SHARE * flow + (1 - LINK_SHARE) * weights)

    hubs: Scores = np.bincount(senders, weights)
    for _ in range(MAX_ROUNDS):
        authorities = spread(hubs, senders, recipients)
        hubs, before = spread(authorities, recipients, senders), hubs
        if np.abs(hubs - before).sum() < 1e-12:
            break
    return (
        dict(zip(sender_nodes, hubs.tolist(), strict=True)),
        dict(zip(recipient_nodes, authorities.tolist(), strict=True)),
    )


def _parts(senders: Ids, recipients: Ids) -> Ids:
    """Each link's connected part. As a sender and as a recipient, a person is two nodes."""
    parts = nx.utils.UnionFind()
    for sender, recipient in zip(senders.tolist(), recipients.tolist(), strict=True):
        parts.union(sender, -1 - recipient)
    return numbered(parts[sender] for sender in senders.tolist())[0]
