"""Readers that map each labelled set onto our definition of bullying and our categories."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from feedveil_export.data.example import Example, Split, split_by_hash
from feedveil_export.data.public.catalog import DataSet, Row

PYTHON_ESCAPE = re.compile(r"\\+(x[0-9a-f]{2}|u[0-9a-f]{4}|U[0-9a-f]{8}|[nrt'\"])")
IDENTITY_ATTACK = {"identity": 1.0, "insult": 0.0}
POINTING = re.compile(
    r"^\W*@|\b(?:y?o?ur?e?|ya|yo|y'?all|s?hes?|her|him|his|this|that|dis|dat)\b", re.IGNORECASE
)


def askfm(data: DataSet) -> Iterator[Example]:
    files: dict[str, Split] = {"train.csv": "train", "dev.csv": "validation", "test.csv": "test"}
    for name, split in files.items():
        for row in data.rows(name):
            for part in ("question", "answer") if split == "train" else ("question",):
                # A signed question ends in U+200E and the asker's name.
                text = row[part].split("\u200e")[0]
                yield Example(text, float(row[f"{part}_sentiment"] == "negative"), split=split)


def impermium(data: DataSet) -> Iterator[Example]:
    for name in data.files:
        for row in data.rows(name):
            text = _unescape(row["Comment"][1:-1])
            split = "test" if name.startswith("test") else split_by_hash(text, 150)
            yield Example(text, float(row["Insult"]), {"insult": float(row["Insult"])}, split)


def _unescape(text: str) -> str:
    return PYTHON_ESCAPE.sub(lambda m: f"\\{m[1]}".encode().decode("unicode_escape"), text)


def olid(data: DataSet) -> Iterator[Example]:
    people = ("IND", "GRP")
    for row in data.rows("olid-training-v1.0.tsv"):
        label = float(row["subtask_c"] in people)
        yield Example(row["tweet"], label, split=split_by_hash(row["tweet"], 100))
    targets = {row["id"]: row["target"] for row in data.rows("labels-levelc.csv", ("id", "target"))}
    for row in data.rows("testset-levela.tsv"):
        yield Example(row["tweet"], float(targets.get(row["id"]) in people), split="test")


def cad(data: DataSet) -> Iterator[Example]:
    parts: dict[str, Split] = {"train": "train", "dev": "validation", "test": "test"}
    for part, split in parts.items():
        for row in data.rows(f"cad_v1_1_{part}.tsv", quoted=False):
            labels = set(row["labels"].split(","))
            if labels == {"AffiliationDirectedAbuse"}:
                continue
            identity = "IdentityDirectedAbuse" in labels
            label = float(identity or "PersonDirectedAbuse" in labels)
            text = row["text"].replace("[linebreak]", "\n")
            yield Example(text, label, {"identity": float(identity)}, split)


def convabuse(data: DataSet) -> Iterator[Example]:
    def share(rows: list[Row], prefix: str, *columns: str) -> float:
        return mean(any(row[prefix + column] == "1" for column in columns) for row in rows)

    annotations = defaultdict(list)
    for row in data.rows("ConvAbuseEMNLPfull.csv"):
        annotations[row["user"]].append(row)
    kinds = {
        "sexual": ("sex_harassment",),
        "identity": ("ableism", "homophobic", "racist", "sexist", "transphobic"),
    }
    for text, rows in annotations.items():
        label = share(rows, "is_abuse.", "-1", "-2", "-3")
        categories = {
            category: min(1.0, share(rows, "type.", *columns) / label)
            for category, columns in kinds.items()
            if label
        }
        yield Example(text, float(label), categories, split_by_hash(text, 150, test=250))


def gametox(data: DataSet) -> Iterator[Example]:
    meanings: dict[str, tuple[float, dict[str, float]]] = {
        "0.0": (0, {}),
        "1.0": (1, {"insult": 1, "identity": 0, "threat": 0}),
        "2.0": (0, {}),
        "3.0": (1, {"threat": 0}),
        "4.0": (1, {}),
        "5.0": (0, {}),
    }
    for row in data.rows("gametox.csv"):
        text = row["message"]
        if text.isascii() and row["label"]:
            yield Example(text, *meanings[row["label"]], split_by_hash(text, 60, test=60))


def conda(data: DataSet) -> Iterator[Example]:
    for name in data.files:
        for row in data.rows(name):
            # Its toxic classes mix attacks with swearing and boasts.
            label = 0.0 if row["intentClass"] in ("O", "A") else None
            yield Example(row["utterance"].replace(" [SEPA]", ""), label)


def edos(data: DataSet) -> Iterator[Example]:
    for row in data.rows("edos_labelled_aggregated.csv"):
        if row["label_sexist"] == "sexist":
            threat = float("threats" in row["label_category"])
            yield Example(row["text"], 1.0, IDENTITY_ATTACK | {"threat": threat})
        else:
            yield Example(row["text"], likely_harmless=True)


def davidson(data: DataSet) -> Iterator[Example]:
    for row in data.rows("labeled_data.csv"):
        if row["class"] == "0":
            yield Example(row["tweet"], 1.0, IDENTITY_ATTACK.copy())
        else:
            # "Offensive" is mostly swearing and dialect: no attack, if it points at nobody.
            aimless = row["hate_speech"] == "0" and not POINTING.search(row["tweet"])
            yield Example(row["tweet"], 0.0 if row["class"] == "2" or aimless else None)


def jigsaw_sample(data: DataSet) -> Iterator[Example]:
    for name in data.files:
        for row in data.rows(name):
            marks = {column for column, value in row.items() if value == "1"}
            yield _jigsaw_example(row["comment_text"], marks)


def jigsaw_positives(data: DataSet) -> Iterator[Example]:
    marks = defaultdict(set)
    for name in data.files:
        for row in data.rows(name):
            marks[row["comment_text"]].add(Path(name).name.removesuffix("_comments.csv"))
    for text, found in marks.items():
        yield _jigsaw_example(text, found)


def _jigsaw_example(text: str, marks: set[str]) -> Example:
    columns = {"insult": "insult", "identity": "identity_hate", "threat": "threat"}
    categories = {category: float(column in marks) for category, column in columns.items()}
    if any(categories.values()):
        return Example(text, 1.0, categories)
    return Example(text, None if marks else 0.0)


def toxic_spans(data: DataSet) -> Iterator[Example]:
    types = {"Insult": "insult", "Identity based Attack": "identity", "Threat": "threat"}
    marked = defaultdict(set)
    for row in data.rows("spans.csv"):
        if row["type"] in types:
            marked[row["annotation"]].add(types[row["type"]])
    opinions = defaultdict(list)
    for row in data.rows("annotations.csv"):
        if row["all toxic"] != "True":
            opinions[row["comment_id"]].append(marked[row["annotation"]])
    for row in data.rows("comments.csv"):
        marks = opinions[row["comment_id"]]
        votes = {category: sum(category in mark for mark in marks) for category in types.values()}
        if max(votes.values()) >= 2:
            agreed = {name: float(count >= 2) for name, count in votes.items() if count != 1}
            yield Example(row["comment_text"], 1.0, agreed)
        else:
            yield Example(row["comment_text"], 0.0 if len(marks) >= 2 and not any(marks) else None)


def hatemoji_build(data: DataSet) -> Iterator[Example]:
    for name in data.files:
        for row in data.rows(name):
            if row["label_gold"] == "1":
                threat = float(row["type"] == "threateninglanguage")
                yield Example(row["text"], 1.0, IDENTITY_ATTACK | {"threat": threat})
            else:
                yield Example(row["text"], likely_harmless=True)


def euphemistic_abuse(data: DataSet) -> Iterator[Example]:
    """Insults with no rude word, and their harmless twins."""
    for row in data.rows("goldstandard.txt", quoted=False):
        abuse = float(row["LABEL_COLUMN"].strip() == "ABUSE")
        yield Example(row["INSTANCE_COLUMN"], abuse, {"insult": 1.0} if abuse else {})


def identity_implicit(data: DataSet) -> Iterator[Example]:
    for line in data.lines("sentences.english.csv")[1:]:
        text, label, *_ = line.split("\t")
        abuse = float(label == "ABUSE")
        yield Example(text.strip('"'), abuse, IDENTITY_ATTACK.copy() if abuse else {})


def hate_or_unknown(data: DataSet) -> Iterator[Example]:
    """What is not hate may still insult a person."""
    for name in data.files:
        for row in data.rows(name):
            if row["label"] == "1":
                yield Example(row["text"], 1.0, IDENTITY_ATTACK.copy())
            else:
                yield Example(row["text"], likely_harmless=True)


def toxichat(data: DataSet) -> Iterator[Example]:
    """Its "offensive" includes aimless swearing. The chatbots' turns are left out."""
    for name in data.files:
        for line in data.lines(name):
            for turn in json.loads(line)["reddit_thread"]:
                text = turn["text"].strip().removeprefix("Title: ")
                yield Example(text, likely_harmless=turn["offense_label"] == "Safe")


def reddit_misogyny(data: DataSet) -> Iterator[Example]:
    for row in data.rows("final_labels.csv"):
        if row["level_1"] == "Misogynistic":
            yield Example(row["body"], 1.0, IDENTITY_ATTACK.copy())
        else:
            yield Example(row["body"], likely_harmless=row["level_2"] == "None_of_the_categories")


def social_bias_frames(data: DataSet) -> Iterator[Example]:
    for name in data.files:
        for row in data.rows(name):
            text = row["post"].strip()
            if float(row["offensiveYN"] or 0) > 0.8 and float(row["whoTarget"] or 0) > 0.6:
                yield Example(text, 1.0, IDENTITY_ATTACK.copy())
            else:
                yield Example(text, likely_harmless=row["offensiveYN"] == "0.0")
