"""Verdicts for any number of texts, in constant memory and in order."""

import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from typing import Any, NamedTuple

from feedveil.commands.output import tell
from feedveil.conversation import MOST_MESSAGES
from feedveil.detector import Detector, Verdict, too_long
from feedveil.inputs.tables import Table
from feedveil.inputs.tables.log import Log
from feedveil.message import Message

BATCH_ROWS = 2048
BATCH_CHARACTERS = 500_000
# The other columns may be far larger than the text.
BATCH_SIZE = 4_000_000
# Part of scoring holds the interpreter's lock, so more threads than this only wait.
THREADS = min(os.cpu_count() or 1, 3)


class Item(NamedTuple):
    # The table's Row, or the Message.
    subject: Any
    text: str
    # Equal for texts that may be pieces of one attack. None joins nobody.
    turn: Hashable
    size: int = 0


class Work(NamedTuple):
    items: Iterable[Item]
    # How far the reading has come, from 0 to 1, given how many items are done. None is unknown.
    share: Callable[[int], float | None]
    is_waiting: Callable[[], bool] = lambda: False


Judged = Generator[tuple[list[Any], list[Verdict]], None, None]


def table_work(log: Log, detector: Detector) -> Work:
    table: Table = log.table
    source, limit = table.source, detector.manifest.max_characters

    def items() -> Iterator[Item]:
        for row in table.rows:
            if len(text := table.value(row, "text")) > limit:
                raise too_long(f"The text in {table.place(row)}", text, limit)
            yield Item(row, text, log.turn(row), row.size)

    return Work(items(), lambda _: source.size and source.position / source.size, source.is_waiting)


def message_work(
    messages: Sequence[Message], detector: Detector, turns: Iterable[Hashable] | None = None
) -> Work:
    """One message that is too long to read to its end does not stop the rest of an export."""
    limit = detector.manifest.max_characters
    if turns is None:
        turns = (each.author.shown and (each.conversation, each.author) for each in messages)
    items = (Item(m, m.text[:limit], turn) for m, turn in zip(messages, turns, strict=True))
    return Work(items, lambda done: done / len(messages))


@contextmanager
def judged(work: Work, detector: Detector, *, progress: bool) -> Iterator[Judged]:
    """A batch at a time. `progress` asks for a bar, if standard error is a terminal."""
    with closing(_judged(work, detector)) as batches:
        if not (progress and sys.stderr.isatty()):
            yield batches
            return
        with closing(_with_progress(work, batches)) as shown:
            yield shown


def _judged(work: Work, detector: Detector) -> Judged:
    running: deque[tuple[list[Item], Future[list[Verdict]]]] = deque()
    before: list[Item] = []
    foreign = 0
    pool = ThreadPoolExecutor(THREADS)
    try:
        for batch, is_last_for_now in _batches(work):
            running.append((batch, pool.submit(_verdicts, detector, before, batch)))
            before = (before + batch)[1 - MOST_MESSAGES :]
            while len(running) > (0 if is_last_for_now else THREADS):
                items, future = running.popleft()
                foreign += sum(each.unchecked == "language" for each in future.result())
                yield [item.subject for item in items], future.result()
    finally:
        pool.shutdown(cancel_futures=True)
    if foreign:
        tell(f"Not checked, because they are not in English: {foreign:,} of the messages.")


def _verdicts(detector: Detector, before: list[Item], batch: list[Item]) -> list[Verdict]:
    """`before` lets a batch finish an attack that the last one began."""
    if all(item.turn is None for item in batch):
        verdicts = detector.predict([item.text for item in batch])
    else:
        pairs = [(item.turn, item.text) for item in before + batch]
        verdicts = detector.predict_conversation(pairs)[len(before) :]
    for item, verdict in zip(batch, verdicts, strict=True):
        if isinstance(item.subject, Message) and len(item.subject.text) > len(item.text):
            verdict.unchecked = "length"
    return verdicts


def _batches(work: Work) -> Iterator[tuple[list[Item], bool]]:
    """Each with whether to answer at once. A full batch waits a little for a turn to end."""
    batch: list[Item] = []
    characters = size = 0
    for item in work.items:
        fullness = max(characters / BATCH_CHARACTERS, size / BATCH_SIZE, len(batch) / BATCH_ROWS)
        if fullness >= 1 and (fullness >= 2 or item.turn is None or item.turn != batch[-1].turn):
            yield batch, False
            batch, characters, size = [], 0, 0
        batch.append(item)
        characters += len(item.text)
        size += item.size
        if work.is_waiting():
            yield batch, True
            batch, characters, size = [], 0, 0
    yield batch, True


def _with_progress(work: Work, batches: Judged) -> Judged:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), redirect_stdout=False, transient=True) as bar:
        task, done = bar.add_task("Scanning", total=None), 0
        for subjects, verdicts in batches:
            yield subjects, verdicts
            done += len(subjects)
            share = work.share(done) if done else None
            bar.update(task, total=share and 1, completed=share, description=f"{done:,} rows")
