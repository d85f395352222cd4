"""What the extension costs Chromium: the content script's tasks, and memory."""

import json
from contextlib import contextmanager, suppress

import psutil

from support.browser import eventually

CATEGORIES = "devtools.timeline,disabled-by-default-devtools.timeline,v8.execute"


@contextmanager
def content_script_tasks(tab):
    """Gives a list, which at the end holds the milliseconds of ours in each of the tab's tasks."""
    events, finished, tasks = [], [], []
    tab.devtools.on("Tracing.dataCollected", lambda data: events.extend(data["value"]))
    tab.devtools.on("Tracing.tracingComplete", finished.append)
    tab.devtools.send("Tracing.start", {"categories": CATEGORIES})
    yield tasks
    tab.devtools.send("Tracing.end")
    # Playwright delivers events only during a call.
    eventually(lambda: tab.run("() => true") and bool(finished), timeout=60)
    tasks.extend(microseconds / 1000 for microseconds in _script_time_by_task(events))


def _script_time_by_task(events):
    """A trace does not say whose a microtask is. The page's are few, and count against us."""
    spans = sorted((event for event in events if "dur" in event), key=lambda event: event["ts"])
    threads = {(span["pid"], span["tid"]) for span in spans if _is_content_script(span)}
    assert threads, "the trace does not show the content script"
    totals, counted_until = [0], 0
    for span in spans:
        if (span["pid"], span["tid"]) not in threads or span["ts"] < counted_until:
            continue
        if span["name"] == "RunTask":
            totals.append(0)
        elif span["name"] == "RunMicrotasks" or _is_content_script(span):
            totals[-1] += span.get("tdur", span["dur"])
            counted_until = span["ts"] + span["dur"]
    return totals


def _is_content_script(span):
    return span["name"] == "FunctionCall" and "content-scripts/" in json.dumps(span["args"])


def extension_memory():
    """Megabytes that the extension's process holds and shares with no other."""
    total = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if "--extension-process" in " ".join(process.cmdline()):
                total += process.memory_full_info().uss
    return total / 1e6
