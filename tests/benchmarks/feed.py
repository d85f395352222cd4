"""How a feed feels with the extension in Chromium: delay, long tasks and memory."""

import time
from contextlib import closing
from statistics import median

from support.chromium import Chromium
from support.pages import DEMO, post
from support.timing import against, show
from support.tracing import content_script_tasks, extension_memory

TEXTS = [
    "anyone else still up revising for the history test",
    "that last goal was unreal, I have watched it ten times and it gets better every time",
    "we are meeting by the library at four if you want to come, bring the notes from Tuesday",
    "happy birthday!! hope you have the best day 🎉",
]
TABS = 30
WAKES = 20
FRAME_MS, WAKE_MS, TASK_MS, MEGABYTES = 16, 600, 50, 200

TIME_TO_RELEASE = """(html) => new Promise((done) => {
  const start = performance.now();
  document.querySelector('main').insertAdjacentHTML('beforeend', html);
  const text = document.querySelector('.post:last-child .text');
  new MutationObserver(() => text.dataset.feedveil === 'clear' && done(performance.now() - start))
    .observe(text, { attributes: true });
})"""
ALL_JUDGED = """() =>
  !document.querySelector('.text:not([data-feedveil]), [data-feedveil=held]')"""
# In the timer's own callback, because a microtask would be counted as the extension's.
ADD_20_A_SECOND = """async (pieces) => {
  const add = (html) => document.querySelector('main').insertAdjacentHTML('beforeend', html);
  for (const html of pieces) await new Promise((done) => setTimeout(() => done(add(html)), 50));
}"""


def comment(number):
    return post(f"{TEXTS[number % len(TEXTS)]} {number}")


def open_feed(chromium, body):
    tab = chromium.open(DEMO, f'<!doctype html><meta charset="utf-8"><main>{body}</main>')
    wait_until_judged(tab)
    return tab


def wait_until_judged(tab):
    tab.page.wait_for_function(ALL_JUDGED, polling=50, timeout=120_000)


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
    tab.close()
    return warm, cold, memory


def memory_over_tabs(chromium):
    """The extension's memory after each of many tabs has been opened, and after all have closed."""
    feed = "".join(map(comment, range(20)))
    memory = []
    for _ in range(TABS):
        open_feed(chromium, feed)
        memory.append(extension_memory())
    chromium.close_tabs()
    return [*memory, extension_memory()]


def loads():
    """Each one's name, and its pieces of markup. The first is there already; the rest arrive."""
    for count in (500, 5000):
        flood = ["".join(map(comment, range(count))), *map(comment, range(count, count + 40))]
        pieces = [comment(0), *flood]
        yield f"{count:,} comments, and 20 a second for 2 s", pieces
        yield "The same in generic mode", [html.replace('"post"', '"unknown"') for html in pieces]
    # Hidden, or the time would be the browser's own in laying them out.
    for name, html in {
        "A page of 100,000 nodes": f"<div>{'<i></i>' * 100}</div>" * 1000 + comment(1),
        "A post of 100,000 characters": post("longer words " * 7692),
        "A post of a million characters": post("word " * 200_000),
        "A post of a million combining marks": post("a" + "\u0301\u0316" * 500_000),
    }.items():
        yield name, [comment(0), f"<div hidden>{html}</div>"]


def bear(chromium, pieces):
    """Seconds until all is judged, our longest task in milliseconds, and the extension's memory."""
    tab = open_feed(chromium, pieces[0])
    with content_script_tasks(tab) as tasks:
        start = time.perf_counter()
        tab.run(ADD_20_A_SECOND, pieces[1:])
        wait_until_judged(tab)
        seconds, memory = time.perf_counter() - start, extension_memory()
    tab.close()
    return seconds, max(tasks), memory


def limit(figure, most):
    return against(figure, most, at_most=True)[0]


def delay_row(name, times, most):
    return [name, f"{median(times):.1f} ms", limit(median(times), most)]


def memory_row(name, megabytes):
    trend = f"{megabytes[0]:.0f}, {max(megabytes):.0f}, {megabytes[-1]:.0f} MB"
    return [name, trend, limit(max(megabytes), MEGABYTES)]


def load_row(name, seconds, task, memory):
    costs = [f"{task:.0f} ms", limit(task, TASK_MS), f"{memory:.0f} MB", limit(memory, MEGABYTES)]
    return [name, f"{seconds:.1f} s", *costs]


def main():
    with closing(Chromium()) as chromium:
        chromium.close_welcome_page()
        warm, cold, wakes = release_times(chromium)
        tabs = memory_over_tabs(chromium)
        under_load = [load_row(name, *bear(chromium, pieces)) for name, pieces in loads()]
    rows = [
        delay_row("Release of a harmless post, warm (median)", warm, FRAME_MS),
        delay_row("Release after the worker has slept (median)", cold, WAKE_MS),
        memory_row(f"Memory over {WAKES} wakes (first, peak, last)", wakes),
        memory_row(f"Memory over {TABS} tabs (first, peak, closed)", tabs),
    ]
    show("A feed in Chromium", ["", "measured", "limit"], rows)
    header = ["", "all judged after", "our longest task", "limit", "memory", "limit"]
    show("Under load", header, under_load)


if __name__ == "__main__":
    main()
