"""How a feed feels with the extension in Chromium: delay, long tasks and memory."""

import time
from contextlib import closing
from statistics import median, quantiles

from feedveil import Detector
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
# Those that the model gives a second look are the doubtful ones.
BORDERLINE = [
    "you are so bad at this game it is actually funny",
    "shut up, that is the dumbest plan I have ever heard",
    "nobody asked for your opinion on this",
    "I am going to kill you if you spoil the ending",
    "why do you even come to practice",
    "he is such a clown, I cannot believe he said that",
    "you look different in that photo, what happened to you",
    "everyone knows what you did at the party",
]
TABS = 30
WAKES = 20
FRAME_MS, DOUBTFUL_MS, WAKE_MS, TASK_MS, MEGABYTES = 16, 100, 400, 50, 250

TIME_TO_RELEASE = """(html) => new Promise((done) => {
  const start = performance.now();
  document.querySelector('main').insertAdjacentHTML('beforeend', html);
  const text = document.querySelector('.post:last-child .text');
  const isDecided = () => ['clear', 'covered'].includes(text.dataset.feedveil);
  new MutationObserver(() => isDecided() && done(performance.now() - start))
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
    """With a name and buttons, as all of a post's text is checked."""
    buttons = "<div><button>Like</button> <button>Reply</button></div>"
    return post(f"{TEXTS[number % len(TEXTS)]} {number}", extra=buttons)


def doubtful_posts():
    texts = [f"{text} {number}" for number in range(12) for text in BORDERLINE]
    pairs = zip(Detector(fast=True).predict(texts), Detector().predict(texts), strict=True)
    looked_twice = [first.score != final.score for first, final in pairs]
    return [post(text) for text, twice in zip(texts, looked_twice, strict=True) if twice]


def open_feed(chromium, body):
    tab = chromium.open(DEMO, f'<!doctype html><meta charset="utf-8"><main>{body}</main>')
    wait_until_judged(tab)
    return tab


def wait_until_judged(tab):
    tab.page.wait_for_function(ALL_JUDGED, polling=50, timeout=120_000)


def release_times(chromium, doubtful):
    """Milliseconds from a post being added to its verdict: harmless, doubtful, and after a wake."""
    tab = open_feed(chromium, comment(0))

    def time_each(posts):
        return [time.sleep(0.05) or tab.run(TIME_TO_RELEASE, html) for html in posts]

    # The second look starts a little after the first.
    time_each(doubtful[:2])
    warm, looked_twice = time_each(map(comment, range(1, 201))), time_each(doubtful[2:])
    cold, memory = [], []
    for number in range(WAKES):
        chromium.stop_worker()
        time.sleep(0.3)
        cold.append(tab.run(TIME_TO_RELEASE, comment(number)))
        memory.append(extension_memory())
    tab.close()
    return warm, looked_twice, cold, memory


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
        yield (
            "The same with no rule that fits",
            [html.replace('"post"', '"unknown"') for html in pieces],
        )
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
    if len(times) < 2:
        return [name, "this model takes no second look", ""]
    ninetieth = quantiles(times, n=10)[-1]
    return [name, f"{median(times):.1f}, {ninetieth:.1f} ms", limit(ninetieth, most)]


def memory_row(name, megabytes):
    trend = f"{megabytes[0]:.0f}, {max(megabytes):.0f}, {megabytes[-1]:.0f} MB"
    return [name, trend, limit(max(megabytes), MEGABYTES)]


def load_row(name, seconds, task, memory):
    costs = [f"{task:.0f} ms", limit(task, TASK_MS), f"{memory:.0f} MB", limit(memory, MEGABYTES)]
    return [name, f"{seconds:.1f} s", *costs]


def main():
    doubtful = doubtful_posts()
    with closing(Chromium()) as chromium:
        chromium.close_welcome_page()
        warm, looked_twice, cold, wakes = release_times(chromium, doubtful)
        tabs = memory_over_tabs(chromium)
        under_load = [load_row(name, *bear(chromium, pieces)) for name, pieces in loads()]
    rows = [
        delay_row("A harmless post's release (median, 90th percentile)", warm, FRAME_MS),
        delay_row("A doubtful post's verdict", looked_twice, DOUBTFUL_MS),
        delay_row("The first verdict after the worker has slept", cold, WAKE_MS),
        memory_row(f"Memory over {WAKES} wakes (first, peak, last)", wakes),
        memory_row(f"Memory over {TABS} tabs (first, peak, closed)", tabs),
    ]
    show("A feed in Chromium", ["", "measured", "limit"], rows)
    header = ["", "all judged after", "our longest task", "limit", "memory", "limit"]
    show("Under load", header, under_load)


if __name__ == "__main__":
    main()
