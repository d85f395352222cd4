"""Cached stages that remember what they cost, so that a resumed run reports the whole cost."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from feedveil_export.support.cache import digest, stage
from feedveil_export.support.progress import say

Result = TypeVar("Result")
# Processor seconds by stage, each without the stages inside it.
Costs = dict[str, float]

_open_accounts: list[Costs] = []
# Processor seconds that this process has spent inside finished stages.
_staged_seconds = 0.0


@contextmanager
def account() -> Iterator[Costs]:
    """The cost of every stage used in the block, whether run now or found in the cache."""
    _open_accounts.append({})
    try:
        yield _open_accounts[-1]
    finally:
        _open_accounts.pop()


def costed(compute: Callable[[], Result], name: str = "") -> tuple[Result, Costs]:
    """The result, and the costs of this work and of each stage that it uses."""
    start, staged = time.process_time(), _staged_seconds
    with account() as costs:
        result = compute()
    return result, {**costs, name: time.process_time() - start - (_staged_seconds - staged)}


def timed_stage(name: str, settings: object, compute: Callable[[], Result]) -> Result:
    """`compute()`, once for each name and `repr(settings)`. The code is no part of the key."""
    global _staged_seconds
    key = digest(name, settings)

    def run() -> tuple[Result, Costs]:
        result, costs = costed(compute, key)
        say(f"{name}: {costs[key]:.1f} s")
        return result, costs

    start, staged = time.process_time(), _staged_seconds
    result, costs = stage("study", key, run)
    _staged_seconds = staged + time.process_time() - start
    for open_account in _open_accounts:
        open_account.update(costs)
    return result
