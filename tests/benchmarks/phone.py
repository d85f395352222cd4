"""Imports through the built page: time to the review, the longest freeze, and memory."""

import random
import tempfile
import threading
import time
import zipfile
from datetime import datetime, timedelta
from pathlib import Path

import psutil

from support.phone_page import PHONE, PhonePage, plain_chromium, static_site
from support.timing import against, show, unseen_posts

WATCH_FOR_FREEZES = """window.longest = 0;
new PerformanceObserver((tasks) => {
  for (const { duration } of tasks.getEntries()) longest = Math.max(longest, duration);
}).observe({ type: "longtask" });"""


def write_export(path, posts, media_megabytes=0):
    """A group of four, in which she writes a quarter of the messages."""
    chance, start = random.Random(0), datetime(2026, 1, 13)
    lines = [
        f"{start + timedelta(minutes=7 * n):%d/%m/%Y, %H:%M} - "
        f"{chance.choice(['Wren', 'Crane', 'Heron', 'Ibis'])}: {' '.join(post.split())}\n"
        for n, post in enumerate(posts)
    ]
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("WhatsApp Chat with Year 9.txt", "".join(lines), zipfile.ZIP_DEFLATED)
        video = chance.randbytes(10**7)
        for n in range(media_megabytes // 10):
            archive.writestr(f"VID-{n}.mp4", video)


def browser_processes():
    return [each for each in psutil.Process().children(recursive=True) if "chrom" in each.name()]


def cpu_seconds():
    return sum(sum(each.cpu_times()[:2]) for each in browser_processes())


def megabytes(processes):
    return sum(each.memory_full_info().pss for each in processes) / 1e6


def measure(site, path):
    """Memory is the whole browser's peak, above what it took with the page open and idle."""
    browser = plain_chromium()
    phone = PhonePage(browser.new_page(**PHONE, service_workers="block"))
    phone.page.add_init_script(WATCH_FOR_FREEZES)
    phone.page.goto(site.url)
    processes, done = browser_processes(), threading.Event()
    processes = [each for each in processes if "top-chrome" not in " ".join(each.cmdline())]
    memory = [megabytes(processes)]

    def watch_memory():
        while not done.wait(0.5):
            memory.append(megabytes([each for each in processes if each.is_running()]))

    watcher = threading.Thread(target=watch_memory, daemon=True)
    watcher.start()
    cpu, started = cpu_seconds(), time.perf_counter()
    phone.choose(path)
    phone.tick("Wren")
    phone.press("Check the messages")
    phone.page.get_by_text("Feedveil read ").wait_for(timeout=600_000)
    seconds, cpu = time.perf_counter() - started, cpu_seconds() - cpu
    done.set()
    watcher.join()
    freeze = phone.page.evaluate("longest")
    browser.close()
    return seconds, cpu, freeze, max(memory) - memory[0]


def main():
    posts = unseen_posts("short chat")
    cases = [("4,000", 4_000, 0), ("40,000", 40_000, 0), ("10,000 in 2 GB", 10_000, 2000)]
    rows, cpu_times = [], []
    with static_site() as site, tempfile.TemporaryDirectory() as folder:
        for name, count, media in cases:
            path = Path(folder, "WhatsApp Chat with Year 9.zip")
            write_export(path, (posts * 2)[:count], media)
            seconds, cpu, freeze, memory = measure(site, path)
            cpu_times.append(cpu)
            must = against(*((memory, 500) if media else (seconds, 30)), at_most=True)[0]
            figures = [f"{seconds:.1f}", f"{cpu:.1f}", f"{freeze:.0f}", f"{memory:.0f}"]
            rows.append([name, *figures, f"{must} ({'MB' if media else 'seconds'})"])
    header = ["messages", "seconds", "CPU seconds", "longest freeze, ms", "memory, MB", "must"]
    show(f"From a WhatsApp zip to the review ({len(posts):,} different posts)", header, rows)
    growth = cpu_times[1] / cpu_times[0]
    row = ["ten times the messages", f"{growth:.1f}", against(growth, 10, at_most=True)[0]]
    show("Growth in CPU time", ["", "times", "must"], [row])


if __name__ == "__main__":
    main()
