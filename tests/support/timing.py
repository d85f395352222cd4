"""What the Python benchmarks share: real posts, and a table."""

from rich.console import Console
from rich.table import Table

from feedveil_export.data.example import bucket
from feedveil_export.data.public import SOURCES
from feedveil_export.data.public.catalog import CATALOG

KINDS = {
    "short chat": ["emocontext", "twitch_2026"],
    "tweets": ["tweeteval"],
    "long comments": ["youtube", "toxic_spans"],
}


def unseen_posts(kind):
    """The distinct texts of a kind, in a fixed shuffle."""
    examples = (e for name in KINDS[kind] for e in SOURCES[name].reader(CATALOG[name]))
    texts = {example.text for example in examples if example.text.strip()}
    shuffled = sorted(texts, key=lambda text: (bucket(text), text))
    return [text for text in shuffled if kind != "long comments" or len(text) > 140]


def show(title, header, rows):
    table = Table(*header, title=title)
    for row in rows:
        table.add_row(*row)
    Console(width=150).print(table)


def against(figure, must=None, aim=None, *, at_most=False):
    """The cells that stand beside a figure: its must and its aim, each marked if it is missed."""

    def cell(target):
        if target is None:
            return ""
        met = figure <= target if at_most else figure >= target
        return f"{target:g}" if met else f"{target:g} MISSED"

    return [cell(must), cell(aim)]
