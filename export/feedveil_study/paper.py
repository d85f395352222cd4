"""What the harness needs of a paper. Its module or package holds one, as `PAPER`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from feedveil_study.findings import Finding
from feedveil_study.harness import System
from feedveil_study.own_file import OwnFile


@dataclass(frozen=True)
class Paper:
    title: str
    # Its own experiments, on the user's file if there is one.
    run: Callable[[OwnFile | None], Sequence[Finding]]
    # Its systems, for the table in which all meet on one two-class split.
    systems: Callable[[], Sequence[System]]
