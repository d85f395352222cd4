"""Cached stages that remember what they cost, so that a resumed run reports the whole cost."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TypeVar

from feedveil_export.support.cache import code_of, digest, stage
from feedveil_export.support.progress import say
from feedveil_study.command import PAPERS

Result = TypeVar("Result")
# Processor seconds by stage, each without the stages inside it.
Costs = dict[str, float]

_recordings: list[Costs] = []
# Processor seconds that this process has spent inside finished stages.
_staged_seconds = 0.0


@contextmanager
def recording_costs() -> Iterator[Costs]:
    """The cost of every stage used in the block, whether run now or found in the cache."""
    _recordings.append({})
    try:
        yield _recordings[-1]
    finally:
        _recordings.pop()


def with_costs(compute: Callable[[], Result], name: str = "") -> tuple[Result, Costs]:
    """The result, and the costs of this work and of each stage that it uses."""
    start, staged = time.process_time(), _staged_seconds
    with recording_costs() as costs:
        result = compute()
    return result, {**costs, name: time.process_time() - start - (_staged_seconds - staged)}


@cache
def _study_code() -> str:
    # The papers are imported by name, so no one module leads to them all.
    return digest(*(code_of(f"{__package__}.{name}") for name in ("parts", *PAPERS.values())))


def stage_key(*inputs: object) -> str:
    """A name for work on these inputs, which changes with any code that the study runs."""
    return digest(_study_code(), *inputs)


def timed_stage(name: str, settings: object, compute: Callable[[], Result]) -> Result:
    """`compute()`, once for each name and `repr(settings)`."""
    global _staged_seconds
    key = stage_key(name, settings)

    def run() -> tuple[Result, Costs]:
        result, costs = with_costs(compute, key)
        say(f"{name}: {costs[key]:.1f} s")
        return result, costs

    start, staged = time.process_time(), _staged_seconds
    result, costs = stage("study", key, run)
    _staged_seconds = staged + time.process_time() - start
    for recording in _recordings:
        recording.update(costs)
    return result
