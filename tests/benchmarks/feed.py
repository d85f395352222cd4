"""How a feed feels with the extension in Chromium: delay, long tasks and memory."""

import json
import statistics
import sys
import time
from contextlib import closing
from pathlib import Path

import psutil

sys.path += [str(Path(__file__).parents[2] / folder) for folder in ("tests", "scripts")]

from support.browser import eventually
from support.chromium import Chromium
from support.pages import DEMO, post

TEXTS = [
    "anyone else still up revising for the history test",
    "that last goal was unreal, I have watched it ten times and it gets better every time",
    "we are meeting by the library at four if you want to come, bring the notes from Tuesday",
    "happy birthday!! hope you have the best day 🎉",
]
COMMENTS = 5000
TABS = 30
WAKES = 20

TIME_TO_RELEASE = """(html) => new Promise((done) => {
  const start = performance.now();
  document.querySelector('main').insertAdjacentHTML('beforeend', html);
  const text = document.querySelector('.post:last-child .text');
  new MutationObserver(() => text.dataset.feedveil === 'clear' && done(performance.now() - start))
    .observe(text, { attributes: true });
})"""
UNJUDGED = "() => document.querySelector('.text:not([data-feedveil]), [data-feedveil=held]')"
FLOOD = """async ([comments, more]) => {
  const main = document.querySelector('main');
  main.insertAdjacentHTML('beforeend', comments);
  for (const comment of more) {
    await new Promise((done) => setTimeout(done, 50));
    main.insertAdjacentHTML('beforeend', comment);
  }
}"""


def comment(number):
    return post(f"{TEXTS[number % len(TEXTS)]} {number}")


def open_feed(chromium, body):
    tab = chromium.open(DEMO, f'<!doctype html><meta charset="utf-8"><main>{body}</main>')
    wait_until_judged(tab)
    return tab


def wait_until_judged(tab):
    tab.page.wait_for_function(f"() => !({UNJUDGED})()", polling=100, timeout=120_000)


def release_times(chromium):
    """Milliseconds from a harmless post being added to its release: warm, then after a wake."""
    tab = open_feed(chromium, comment(0))
    warm = []
    for number in range(100):
        warm.append(tab.run(TIME_TO_RELEASE, comment(number)))
        time.sleep(0.02)
    cold, memory = [], []
    for number in range(WAKES):
        chromium.stop_worker()
        time.sleep(0.3)
        cold.append(tab.run(TIME_TO_RELEASE, comment(number)))
        memory.append(extension_memory())
    return warm, cold, memory


def longest_task(chromium, generic):
    """The content script's longest run in one task, in ms, while comments flood a page."""
    comments = [comment(number) for number in range(COMMENTS + 100)]
    if generic:
        comments = [html.replace('"post"', '"unknown"') for html in comments]
    tab = open_feed(chromium, comments[0])
    events, finished = [], []
    tab.devtools.on("Tracing.dataCollected", lambda data: events.extend(data["value"]))
    tab.devtools.on("Tracing.tracingComplete", finished.append)
    categories = "devtools.timeline,disabled-by-default-devtools.timeline,v8.execute"
    tab.devtools.send("Tracing.start", {"categories": categories})
    tab.run(FLOOD, ["".join(comments[:COMMENTS]), comments[COMMENTS:]])
    wait_until_judged(tab)
    tab.devtools.send("Tracing.end")
    eventually(lambda: tab.run("() => true") and bool(finished), timeout=60)
    tab.close()
    return max(script_time_by_task(events)) / 1000


def script_time_by_task(events):
    """For each task that ran the content script, the microseconds spent in it and in microtasks.

    A trace does not say whose a microtask is. The page's are few, and are counted against us.
    """
    spans = sorted((event for event in events if "dur" in event), key=lambda event: event["ts"])
    threads = {(span["pid"], span["tid"]) for span in spans if is_content_script(span)}
    totals, counted_until = [0], 0
    for span in spans:
        if (span["pid"], span["tid"]) not in threads or span["ts"] < counted_until:
            continue
        if span["name"] == "RunTask":
            totals.append(0)
        elif span["name"] == "RunMicrotasks" or is_content_script(span):
            totals[-1] += span.get("tdur", span["dur"])
            counted_until = span["ts"] + span["dur"]
    assert threads, "the trace does not show the content script"
    return totals


def is_content_script(span):
    return span["name"] == "FunctionCall" and "content-scripts/" in json.dumps(span["args"])


def memory_over_tabs(chromium):
    """The extension's memory after each of many tabs has been opened, and after all have closed."""
    feed = "".join(map(comment, range(20)))
    memory = []
    for _ in range(TABS):
        open_feed(chromium, feed)
        memory.append(extension_memory())
    chromium.close_tabs()
    return [*memory, extension_memory()]


def extension_memory():
    """Megabytes that the extension's process holds and shares with no other."""
    total = 0
    for process in psutil.Process().children(recursive=True):
        try:
            if "--extension-process" in " ".join(process.cmdline()):
                total += process.memory_full_info().uss
        except psutil.NoSuchProcess:
            continue
    return total / 1e6


def main():
    with closing(Chromium()) as chromium:
        # The first-run tab would keep the extension's process busy and large.
        if len(chromium.context.pages) == 1:
            chromium.context.wait_for_event("page")
        chromium.close_tabs()
        warm, cold, wakes = release_times(chromium)
        by_rule, generic = longest_task(chromium, False), longest_task(chromium, True)
        tabs = memory_over_tabs(chromium)
    rows = [
        ("Release of a harmless post, warm (median)", f"{statistics.median(warm):.1f} ms", "16 ms"),
        ("Release after a wake (median)", f"{statistics.median(cold):.0f} ms", "600 ms"),
        (f"Longest task, {COMMENTS:,} comments + 20/s", f"{by_rule:.0f} ms", "50 ms"),
        ("Longest task, the same in generic mode", f"{generic:.0f} ms", "50 ms"),
        (f"Memory over {WAKES} wakes (first, peak, last)", trend(wakes), "200 MB"),
        (f"Memory over {TABS} tabs (first, peak, closed)", trend(tabs), "200 MB"),
    ]
    for row in [("Extension in Chromium", "measured", "limit"), *rows]:
        print("{:44}{:>20}{:>9}".format(*row))


def trend(megabytes):
    return f"{megabytes[0]:.0f}, {max(megabytes):.0f}, {megabytes[-1]:.0f} MB"


if __name__ == "__main__":
    main()
