"""Readers of unlabelled text, which the teacher scores."""

import csv
import io
import zipfile
from collections.abc import Iterator

from feedveil_export.data.example import Example, Split, split_by_hash
from feedveil_export.data.public.catalog import DataSet, Row

ORDINARY = "ordinary"
HOSTILE_EMOTIONS = {"2", "3", "10", "11"}  # anger, annoyance, disapproval, disgust


def goemotions(data: DataSet) -> Iterator[Example]:
    """Comments with no hostile emotion are the "ordinary posts" that set the thresholds."""
    parts: dict[str, Split] = {"train": "train", "dev": "validation", "test": "test"}
    for part, split in parts.items():
        for row in data.rows(f"{part}.tsv", ("text", "labels", "id"), quoted=False):
            text = row["text"]
            if HOSTILE_EMOTIONS & set(row["labels"].split(",")):
                yield Example(text, split=split)
            else:
                # A rate of 1 in 2,000 needs more posts than its dev file holds.
                held = split_by_hash(text, 250) if split == "train" else split
                yield Example(text, split=held, likely_harmless=True, kind=ORDINARY)


def six_class_rows(data: DataSet) -> list[Row]:
    table = zipfile.Path(data.path("data.zip"), "cyberbullying_tweets.csv").read_bytes()
    return list(csv.DictReader(io.StringIO(table.decode(), newline="")))


def six_class(data: DataSet) -> Iterator[Example]:
    """Its labels give a topic: half of its positives only describe bullying."""
    return (Example(row["tweet_text"]) for row in six_class_rows(data))


def paradetox(data: DataSet) -> Iterator[Example]:
    for row in data.rows("paradetox.tsv"):
        yield Example(row["toxic"])
    for row in data.rows("paradetox_cannot_rewrite.tsv"):
        yield Example(row["INPUT:toxic_comment"].strip('"'))


def tweeteval(data: DataSet) -> Iterator[Example]:
    for name in data.files:
        calm = "emotion" not in name
        yield from (Example(line, likely_harmless=calm) for line in data.lines(name))


def emocontext(data: DataSet) -> Iterator[Example]:
    for name in data.files:
        for row in data.rows(name, quoted=False):
            calm = row.get("label") in ("happy", "others")
            for turn in ("turn1", "turn3"):
                yield Example(row[turn], likely_harmless=calm)


def youtube(data: DataSet) -> Iterator[Example]:
    return (Example(row["Comment"], likely_harmless=True) for row in data.rows("comments.csv"))


def isarcasm(data: DataSet) -> Iterator[Example]:
    return (Example(row["tweet"], likely_harmless=True) for row in data.rows("train.En.csv"))


def dreaddit(data: DataSet) -> Iterator[Example]:
    """People recounting abuse and distress at length: posts that must stay readable."""
    for name in data.files:
        for row in data.rows(name):
            split = "test" if "test" in name else split_by_hash(row["text"], 150)
            yield Example(row["text"], 0.0, split=split)
