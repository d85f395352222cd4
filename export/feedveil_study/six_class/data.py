"""The 47,692 tweets, of which 3,350 are the same text twice, nearly always labelled two ways."""

from collections import Counter

import numpy as np
from sklearn.model_selection import train_test_split

from feedveil_export.data.public.catalog import CATALOG
from feedveil_export.data.public.pool import six_class_rows
from feedveil_study.data import SEED, Labelled

TRAINING_SHARE = 0.8


def tweets() -> Labelled:
    rows = six_class_rows(CATALOG["six_class"])
    names, labels = np.unique([row["cyberbullying_type"] for row in rows], return_inverse=True)
    classes = tuple(name.removesuffix("_cyberbullying") for name in names.tolist())
    return Labelled("six_class", [row["tweet_text"] for row in rows], labels, classes)


def occurs_once(data: Labelled) -> np.ndarray:
    counts = Counter(data.texts)
    return np.array([counts[text] == 1 for text in data.texts])


def split(data: Labelled) -> tuple[Labelled, Labelled, np.ndarray]:
    """Training rows, test rows, and which test rows have no copy anywhere in the data.

    It is stratified both for all rows and for those with no copy, so one training serves both.
    """
    single = occurs_once(data)
    strata = 2 * data.labels + single
    train, test = train_test_split(
        np.arange(len(data)), train_size=TRAINING_SHARE, stratify=strata, random_state=SEED
    )
    return data.take(train), data.take(test), single[test]


def fitting_and_validation(train: Labelled) -> tuple[Labelled, Labelled]:
    """Without the texts that the training rows hold twice: no model can then learn about copies."""
    return train.take(np.flatnonzero(occurs_once(train))).split(0.9)
