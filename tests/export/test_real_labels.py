import re
from collections import Counter

import pytest

from feedveil_export.data import real
from feedveil_export.data.example import CATEGORIES, Example
from feedveil_export.data.real import HELD_OUT_SOURCES, SAMPLED, label_key, stored_labels


def row(grade, kinds="", source="site"):
    return {"source": source, "grade": grade, "kinds": kinds, "sensitive": "0", "chosen": SAMPLED}


@pytest.mark.parametrize("split", ["train", "validation", "test"])
def test_the_files_hold_labels_and_no_text(split):
    kinds = "|".join(CATEGORIES)
    line = re.compile(rf"[0-9a-f]{{12}}\t\w+\t([0-3]|drop)\t(({kinds}) ?)*\t[01]?\t[a-z ]{{1,12}}")
    _, *lines = (real.FOLDER / f"{split}.tsv").read_text().splitlines()
    assert all(map(line.fullmatch, lines))


def test_held_out_sources_give_no_training_label_and_enough_attacks():
    train, *held_out = map(stored_labels, ("train", "validation", "test"))
    assert {row["source"] for row in train.values()}.isdisjoint(HELD_OUT_SOURCES)
    assert len({*train, *held_out[0], *held_out[1]}) == sum(map(len, (train, *held_out)))
    for rows in held_out:
        grades = Counter(row["grade"] for row in rows.values() if row["chosen"] == SAMPLED)
        assert grades["2"] + grades["3"] >= 300


def test_a_label_finds_its_message_however_the_set_spells_it():
    assert label_key("@Owl  You &amp; me https://example.com/a") == label_key("@user you & me URL")


def test_what_is_dropped_or_held_out_never_reaches_training(monkeypatch):
    labels = {
        "train": {label_key("graded"): row("3", "threat insult"), label_key("no"): row("drop")},
        "validation": {label_key("sampled"): row("0", source="conda")},
        "test": {},
    }
    monkeypatch.setattr(real, "stored_labels", labels.get)
    examples = [
        Example(text, source="site") for text in ("graded", "no", "unread", "nudes of kids")
    ]
    examples += [Example(text, source="conda") for text in ("sampled", "sampled", "unsampled")]
    graded, unread, sampled = real.with_real_labels(examples)
    assert (graded.label, graded.categories["threat"], graded.categories["insult"]) == (1, 1, 0)
    assert (unread.text, unread.label) == ("unread", None)
    assert (sampled.split, sampled.grade) == ("validation", 0)
