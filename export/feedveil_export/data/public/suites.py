"""Readers of the sets that are only ever tested on."""

from collections.abc import Iterator

from feedveil_export.data.example import Example
from feedveil_export.data.public.catalog import DataSet


def hatecheck(data: DataSet) -> Iterator[Example]:
    # Not hate, but abuse of people all the same.
    abuse = ("target_indiv_nh", "target_group_nh")
    for row in data.rows("test_suite_cases.csv"):
        label = float(row["label_gold"] == "hateful" or row["functionality"] in abuse)
        yield Example(row["test_case"].strip(), label, split="test", kind=row["functionality"])


def hatemoji_check(data: DataSet) -> Iterator[Example]:
    for row in data.rows("test.csv"):
        label = float(row["label_gold"])
        yield Example(row["text"], label, split="test", kind=row["functionality"])


def noisyhate(data: DataSet) -> Iterator[Example]:
    for row in data.rows(next(iter(data.files))):
        for kind in ("clean", "perturbed"):
            yield Example(row[f"{kind}_version"], split="test", kind=kind)


def identity_templates(data: DataSet) -> Iterator[Example]:
    """The harmless templates, each with its identity term as the kind."""
    rows = [row for row in data.rows("en_sentence_templates.csv") if row["toxicity"] == "nontoxic"]
    # One family of templates is a verb followed by the bare term.
    terms = {row["phrase"].split(" ", 1)[1] for row in rows if row["template"] == "verb_adj"}
    longest_first = sorted(terms, key=lambda term: (-len(term), term))
    for row in rows:
        padded = f" {row['phrase']} "
        term = next((term for term in longest_first if f" {term} " in padded), None)
        if term:
            yield Example(row["phrase"], 0.0, split="test", kind=term)


def dialect_pairs(data: DataSet) -> Iterator[Example]:
    for kind in ("aave", "sae"):
        for line in data.lines(f"{kind}_samples.txt"):
            yield Example(line.strip(), split="test", kind=kind)
