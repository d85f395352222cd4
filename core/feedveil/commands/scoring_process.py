"""Scoring in a second process, while the first reads and writes.

Threads alone would queue for the interpreter's lock, and a model for each core would take too
much memory. So there is one model, in one process, and a few threads there share each batch.
"""

import os
import signal
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import TypeVar

from feedveil.bundle import Bundle
from feedveil.errors import FeedveilError
from feedveil.scorer import Scorer

Rows = TypeVar("Rows")
# Plain lists, so that the first process need not load NumPy.
Scores = list[list[float]]
BATCHES_AHEAD = 2
# About half of scoring holds the interpreter's lock, so more threads than this only wait.
THREADS = min(os.cpu_count() or 1, 3)

# These two exist only in the second process.
_scorer: Scorer
_threads: ThreadPoolExecutor


def scored_in_another_process(
    bundle: Bundle, batches: Iterable[tuple[Rows, list[str]]]
) -> Generator[tuple[Rows, Scores], None, None]:
    running: deque[tuple[Rows, Future[Scores]]] = deque()
    pool = ProcessPoolExecutor(1, get_context("spawn"))
    try:
        # The process inherits this, so Ctrl-C reaches only us, and we end it in good order.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            started = pool.submit(_start, bundle)
        finally:
            signal.signal(signal.SIGINT, handler)
        for rows, texts in batches:
            running.append((rows, pool.submit(_score, texts)))
            if len(running) > BATCHES_AHEAD:
                started.result()
                oldest, scores = running.popleft()
                yield oldest, scores.result()
        started.result()
        for rows, scores in running:
            yield rows, scores.result()
    except BrokenExecutor as error:
        raise FeedveilError(
            "The scoring process was stopped, perhaps for want of memory."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start(bundle: Bundle) -> None:
    global _scorer, _threads
    Thread(target=_end_with_parent, daemon=True).start()
    _scorer, _threads = Scorer(bundle), ThreadPoolExecutor(THREADS)


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _score(texts: list[str]) -> Scores:
    size = len(texts) // THREADS + 1
    shares = [texts[start : start + size] for start in range(0, len(texts), size)]
    return [row for scores in _threads.map(_scorer.score, shares) for row in scores.tolist()]
