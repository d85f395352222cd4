"""What a paper hands back: tables and pictures, each with the name that the page knows it by."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from matplotlib.figure import Figure


@dataclass(frozen=True)
class Table:
    name: str
    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]

    def markdown(self) -> str:
        lines = [self.header, ["---"] * len(self.header), *self.rows]
        grid = "\n".join(f"| {' | '.join(map(_plain, line))} |" for line in lines)
        return f"{_plain(self.caption)}\n\n{grid}"


@dataclass(frozen=True)
class Picture:
    name: str
    caption: str
    figure: Figure


Finding = Table | Picture


def percent(share: float) -> str:
    return f"{100 * share:.1f}"


def _plain(text: str) -> str:
    """A user's file and class names stay text."""
    return re.sub(r"([\\|<\[`*])", r"\\\1", " ".join(text.split()))
