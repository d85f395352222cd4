"""The extension's engine beside int8 toxic-bert: one Chromium, one runtime, one thread.

Both take turns on the same real posts, none seen twice, and are timed by the thread's own clock.
Feedveil's time includes tokenising. toxic-bert is handed its ids, batched by length with no
padding. It would need an hour for all the posts, so it runs batches from across the range of
lengths, and its time is scaled up by their share of the tokens.
"""

import os
import subprocess
import tempfile
import threading
from contextlib import closing, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import islice
from pathlib import Path
from statistics import median

import numpy as np
from browsers import EXTENSION_SOURCE
from transformers import AutoTokenizer

from feedveil.bundle import SHIPPED_BUNDLE
from feedveil_export.evaluation import toxic_bert
from feedveil_export.support.batching import batches_by_length
from feedveil_export.support.folders import cache_folder
from support.chromium import Chromium
from support.timing import KINDS, against, show, unseen_posts

# The must and the aim, by the posts in a call.
TARGETS = {32: (100, 200)}
ROUNDS = 3
POSTS_A_ROUND = 320
# A page sends a new post alone, or up to 32 together.
POSTS_A_CALL = (1, 32, 320)
BERT_TOKENS_A_ROUND = 200


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def benchmark_page():
    """The address of extension/benchmarks/engine, built and served with both models."""
    bert = cache_folder("int8") / "toxic-bert-heads-int8.onnx"
    if not bert.exists():
        toxic_bert.ToxicBert()
    with tempfile.TemporaryDirectory() as folder:
        build = ["npx", "vite", "build", "benchmarks/engine", "-l", "error", "--outDir", folder]
        subprocess.run(build, cwd=EXTENSION_SOURCE, check=True)
        bundle = Path(os.environ.get("FEEDVEIL_BUNDLE", SHIPPED_BUNDLE))
        Path(folder, "bundle").symlink_to(bundle.resolve())
        Path(folder, "toxic-bert.onnx").symlink_to(bert)
        with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietFiles, directory=folder)) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            yield f"http://127.0.0.1:{server.server_port}/"
            server.shutdown()


class Race:
    def __init__(self, tab):
        self.tab = tab
        self.word_pieces = AutoTokenizer.from_pretrained(toxic_bert.NAME)
        tab.page.wait_for_function("() => window.systems", timeout=120_000)
        tab.devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def posts_a_second(self, texts, posts_a_call):
        """Feedveil's and toxic-bert's."""
        calls = [texts[at : at + posts_a_call] for at in range(0, len(texts), posts_a_call)]
        batches = sorted((rows for call in calls for rows in self.bert_batches(call)), key=np.size)
        sample = spread_sample(batches)
        share = sum(map(np.size, sample)) / sum(map(np.size, batches))
        ours, theirs = self.seconds("feedveil", calls), self.seconds("toxicBert", sample) / share
        return len(texts) / ours, len(texts) / theirs

    def bert_batches(self, texts):
        ids = self.word_pieces(texts, truncation=True).input_ids
        batches = batches_by_length([len(row) for row in ids], max_tokens=BERT_TOKENS_A_ROUND)
        return [[ids[row] for row in rows] for rows in batches]

    def seconds(self, system, calls):
        self.tab.run("(calls) => { window.calls = calls }", calls)
        start = self.thread_time()
        self.tab.run("async (name) => { for (const c of calls) await systems[name](c) }", system)
        return self.thread_time() - start

    def thread_time(self):
        metrics = self.tab.devtools.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")


def spread_sample(batches):
    """The batches in which a few evenly spaced tokens fall."""
    ends = np.cumsum([np.size(rows) for rows in batches])
    count = max(2, round(BERT_TOKENS_A_ROUND * len(batches) / ends[-1]))
    return [batches[at] for at in ends.searchsorted((np.arange(count) + 0.5) * ends[-1] / count)]


def main():
    rows = []
    with benchmark_page() as address, closing(Chromium()) as chromium:
        race = Race(chromium.new_tab(address))
        for kind in KINDS:
            posts = iter(unseen_posts(kind))
            # The browser optimises code only once it has run for a while.
            race.posts_a_second(list(islice(posts, 3 * POSTS_A_ROUND)), 1)
            for size in POSTS_A_CALL:
                rounds = [
                    race.posts_a_second(list(islice(posts, POSTS_A_ROUND)), size)
                    for _ in range(ROUNDS)
                ]
                ours, theirs = map(median, zip(*rounds, strict=True))
                ratio = median(ours / theirs for ours, theirs in rounds)
                figures = [f"{ours:,.0f}", f"{theirs:.1f}", f"{ratio:.0f}x"]
                rows.append([kind, str(size), *figures, *against(ratio, *TARGETS.get(size, ()))])
    header = ["texts", "posts a call", "posts/s", "toxic-bert's", "against it", "must", "aim"]
    show("In Chromium, on onnxruntime-web", header, rows)


if __name__ == "__main__":
    main()
