"""Progress of long steps, on standard error."""

import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

from rich.console import Console
from rich.progress import track

Item = TypeVar("Item")
_console = Console(stderr=True, log_path=False, markup=False, highlight=False)
say = _console.log


def steps(items: Sequence[Item], description: str) -> Iterator[Item]:
    """Go through the items with a bar or, in a log file, a line a minute."""
    if _console.is_terminal:
        yield from track(items, description, console=_console)
        return
    last = time.monotonic()
    for done, item in enumerate(items):
        if time.monotonic() - last > 60:
            say(f"{description}: {done / len(items):.0%}")
            last = time.monotonic()
        yield item
