"""What the Python benchmarks share: real posts that the model never trained on, and a table."""

from rich.console import Console
from rich.table import Table

from feedveil_export.datasets import SOURCES
from feedveil_export.datasets.catalog import CATALOG
from feedveil_export.example import bucket

KINDS = {"short chat": "emocontext", "tweets": "tweeteval", "long comments": "youtube"}


def unseen_posts(kind):
    """The distinct texts of a pool source that its share leaves out of training."""
    name = KINDS[kind]
    texts = dict.fromkeys(example.text for example in SOURCES[name].reader(CATALOG[name]))
    unseen = [text for text in texts if bucket(text) >= SOURCES[name].share and text.strip()]
    unseen.sort(key=bucket)
    return [text for text in unseen if kind != "long comments" or len(text) > 140]


def show(title, header, rows):
    table = Table(*header, title=title)
    for row in rows:
        table.add_row(*row)
    Console(width=130).print(table)
