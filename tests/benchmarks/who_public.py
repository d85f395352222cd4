"""`feedveil who` on two public logs, beside their own labels. It prints no name and no text."""

import csv
import json
import subprocess
import sys
import tarfile
import tempfile
from collections import Counter
from pathlib import Path

import networkx as nx

from feedveil_export.data.public.catalog import CATALOG
from support.timing import show

FEEDVEIL = Path(sys.executable).with_name("feedveil")
TOP = 100


def cmv_threads():
    """Replies, each to its parent's author. Hostile ones are those removed as such."""
    comments = {}
    path = CATALOG["cmv_threads"].path("sampled-threads-ah-delta-context3.tar.bz2")
    with tarfile.open(path) as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            thread = map(json.loads, archive.extractfile(member))
            comments |= {comment["name"]: comment for comment in thread}
    for each in comments.values():
        recipient = comments.get(each["parent_id"], {}).get("author_name")
        message = each["author_name"], recipient, each["body"], each["created_utc"]
        yield *message, each["violated_rule"] == 2


def conda():
    """A line's recipient is its match. The set has no dates, so all matches begin together."""
    data = CATALOG["conda"]
    for name in data.files:
        for row in data.rows(name):
            text, time = row["utterance"].replace(" [SEPA]", ""), 1e9 + int(row["chatTime"])
            yield row["playerId"], f"match {row['matchId']}", text, time, row["intentClass"] == "E"


def who(log):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "log.csv"
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("sender", "recipient", "text", "time", "label"), *log])
        return json.loads(subprocess.check_output([FEEDVEIL, "who", path, "--format", "json"]))


def unscored_by_plain_hits(links):
    graph = nx.DiGraph()
    graph.add_weighted_edges_from(
        (link["sender"]["name"], link["recipient"]["name"], link["messages"]) for link in links
    )
    hubs, _ = nx.hits(graph)
    senders = [node for node, degree in graph.out_degree if degree]
    return f"{sum(hubs[node] < 1e-9 for node in senders):,} of {len(senders):,}"


def figures(log):
    found = who(log)
    senders, groups = found["senders"], found["groups"]
    sent = Counter(str(row[0]).strip().lower() for row in log)
    hostile = Counter(str(row[0]).strip().lower() for row in log if row[-1])
    ranked = [each["name"].lower() for each in senders[:TOP]]
    busiest = [name for name, _ in sent.most_common(TOP)]

    def hostile_share(names):
        return f"{sum(hostile[name] for name in names) / sum(sent[name] for name in names):.0%}"

    return {
        "messages": f"{found['messages']:,}",
        "flagged": f"{found['flagged']:,}",
        "senders of those": f"{len(senders):,}",
        "most from one sender": max(each["messages"] for each in senders),
        "repeated senders": sum(each["repeated"] for each in senders),
        "groups (people in the largest)": (
            f"{len(groups):,} ({max(len(group['members']) for group in groups)})"
        ),
        "modularity": f"{found['modularity']:.2f}",
        "pile-ons": len(found["pile_ons"]),
        "themes": len(found["themes"]),
        "senders that plain HITS scores under 1e-9": unscored_by_plain_hits(found["links"]),
        f"labelled hostile, of the top {TOP} senders' messages": hostile_share(ranked),
        f"labelled hostile, of the {TOP} busiest senders'": hostile_share(busiest),
        "labelled hostile, of all": hostile_share(sent),
    }


def main():
    logs = {read.__name__: figures(list(read())) for read in (cmv_threads, conda)}
    rows = [[name, *(str(each[name]) for each in logs.values())] for name in logs["conda"]]
    show("feedveil who", ["", *logs], rows)


if __name__ == "__main__":
    main()
