"""Reads 60 rendered screenshots through the built page: five apps, light and dark, three sizes.

The chats are real posts, shuffled by SEED. Seed 0 was used to develop the reader.
"""

import os
import random
import re
import time
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from itertools import product

import psutil

from feedveil import Detector
from support.chat_screens import COLOURS, ME, SIZES, Screen, draw
from support.phone_page import PHONE, PhonePage, plain_chromium, static_site
from support.timing import against, show, unseen_posts

SEED = int(os.environ.get("SEED", "1"))
MESSAGES, ATTACKS = 7, 2


def screens(detector):
    chance = random.Random(SEED)
    posts = [*unseen_posts("short chat")[:6000], *unseen_posts("tweets")[:6000]]
    posts = [" ".join(post.split()) for post in posts if len(post) <= 90 and words(post)]
    flags = [verdict.flagged for verdict in detector.predict(posts)]
    attacks = [post for post, flagged in zip(posts, flags, strict=True) if flagged]
    others = [post for post, flagged in zip(posts, flags, strict=True) if not flagged]
    for app, is_dark, size, is_group in product(COLOURS, [False, True], SIZES, [False, True]):
        them = ["Crane", "Heron"] if is_group else ["Crane"]
        messages = [(chance.choice(them), post) for post in chance.sample(attacks, ATTACKS)]
        for post in chance.sample(others, MESSAGES - ATTACKS):
            messages.append((chance.choice([ME, ME, *them]), post))
        chance.shuffle(messages)
        title = "Class chat" if is_group else "Crane"
        yield Screen(app, is_dark, size, messages, title, chance.choice([60, 75, 90]))


def words(text):
    """Letter case, punctuation and emoji are not counted."""
    return re.findall(r"[^\W_]+", re.sub("['’]", "", text.lower()))


def marks(screen, read, detector):
    """Lines up the words that were drawn with those that were read."""
    drawn = [(word, n) for n, (_, text) in enumerate(screen.messages) for word in words(text)]
    found = [(word, n) for n, (_, text) in enumerate(read) for word in words(text)]
    matcher = SequenceMatcher(None, [w for w, _ in drawn], [w for w, _ in found], autojunk=False)
    homes = defaultdict(Counter)
    for kind, start, end, other, other_end in matcher.get_opcodes():
        if kind in ("equal", "replace"):
            for (_, n), (_, home) in zip(drawn[start:end], found[other:other_end], strict=False):
                homes[n][home] += 1
    right = sum(block.size for block in matcher.get_matching_blocks())
    counts = Counter(words=len(drawn), right=right, read=len(found), messages=len(screen.messages))
    for n, (sender, text) in enumerate(screen.messages):
        is_mine, seen = read[homes[n].most_common(1)[0][0]] if homes[n] else (None, "")
        counts["sides"] += is_mine == (sender == ME)
        as_text, as_read = detector.predict([text, seen])
        counts["attacks"] += as_text.flagged
        counts["caught"] += as_text.flagged and as_read.flagged and is_mine is False
    return counts


def read_through(phone, picture):
    phone.choose_screenshots(picture)
    # Discord has no sides, so the page asks.
    names = phone.page.get_by_label("Which name is you?")
    if names.count() and ME in names.locator("option").all_inner_texts():
        names.select_option(ME)
    [read] = phone.drafts()
    phone.press("Remove")
    return read


def cpu_seconds():
    """Of the whole browser: what one core would take."""
    browser = [p for p in psutil.Process().children(recursive=True) if "chrom" in p.name()]
    return sum(sum(process.cpu_times()[:2]) for process in browser)


def main():
    detector, browser = Detector(), plain_chromium()
    pictures = [(screen, draw(browser, screen)) for screen in screens(detector)]
    totals, cpu, wall = defaultdict(Counter), [], []
    with static_site() as site:
        phone = PhonePage(browser.new_page(**PHONE, service_workers="block"))
        phone.page.goto(site.url)
        for screen, picture in pictures:
            before, started = cpu_seconds(), time.perf_counter()
            read = read_through(phone, picture)
            cpu.append(cpu_seconds() - before)
            wall.append(time.perf_counter() - started)
            counts = marks(screen, read, detector)
            for group in ("all", screen.app, screen.size):
                totals[group].update(counts)
    browser.close()

    figures = [
        ("words right, %", "right", "words", 95),
        ("words read that were drawn, %", "right", "read", None),
        ("sides right, %", "sides", "messages", 95),
        ("attacks still caught, %", "caught", "attacks", 90),
    ]
    groups = ["all", *COLOURS, *SIZES]
    rows = []
    for name, part, whole, must in figures:
        shares = [100 * totals[group][part] / totals[group][whole] for group in groups]
        cells = [f"{share:.1f}" for share in shares]
        rows.append([name, str(totals["all"][whole]), against(shares[0], must)[0], *cells])
    show(f"{len(pictures)} screenshots, seed {SEED}", ["", "of", "must", *groups], rows)
    rows = [
        [name, f"{sorted(times)[len(times) // 2]:.1f}", f"{max(times):.1f}"]
        for name, times in [("CPU seconds (must be 5 or less)", cpu), ("seconds", wall)]
    ]
    show("One screenshot, with the reader's start", ["", "median", "slowest"], rows)


if __name__ == "__main__":
    main()
