"""Reddit's Change My View threads: the one set of the catalog with senders and recipients."""

import json
import re
import tarfile

import numpy as np

from feedveil.patterns.topics import Document
from feedveil_export.data.public.catalog import CATALOG
from feedveil_study.lexicons import content_words

# The paper's messages are tweets.
MOST_WORDS = 30
HOSTILE_RULE = 2
_QUOTED_LINE = re.compile("^ *(>|&gt;).*", re.MULTILINE)


def read_threads() -> tuple[list[Document], np.ndarray]:
    """Each comment's first words, and whether moderators removed it as hostile."""
    path = CATALOG["cmv_threads"].path("sampled-threads-ah-delta-context3.tar.bz2")
    comments = {}
    with tarfile.open(path) as archive:
        for member in archive:
            for comment in map(json.loads, archive.extractfile(member) or ()):
                comments[comment["name"]] = comment
    authors = {
        name: comment["author_name"]
        for name, comment in comments.items()
        if comment["author_name"] != "[deleted]"
    }
    documents = [
        Document(
            content_words(_QUOTED_LINE.sub("", comment["body"]))[:MOST_WORDS],
            authors.get(name),
            authors.get(comment["parent_id"]),
        )
        for name, comment in comments.items()
    ]
    return documents, np.array([int(c["violated_rule"] == HOSTILE_RULE) for c in comments.values()])
