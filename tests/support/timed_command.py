"""Running `feedveil` as a user does, and watching all of its processes."""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

FEEDVEIL = Path(sys.executable).with_name("feedveil")


class Cost(NamedTuple):
    seconds: float
    cores: float
    # The highest sum over its processes, which counts shared libraries once for each.
    megabytes: float


def timed_command(*arguments, environment):
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([FEEDVEIL, *arguments], stdout=subprocess.DEVNULL, env=environment)
    with ThreadPoolExecutor(1) as pool:
        ended = pool.submit(os.wait4, process.pid, 0)
        while wait([ended], timeout=0.1).not_done:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
    seconds = time.perf_counter() - start
    _, status, usage = ended.result()
    assert status == 0, f"feedveil {arguments[0]} failed"
    return Cost(seconds, (usage.ru_utime + usage.ru_stime) / seconds, peak / 1e6)
