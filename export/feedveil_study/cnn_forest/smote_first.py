"""The paper's order: SMOTE, then the split. Test rows are then mixtures of training rows."""

import numpy as np
from sklearn.base import clone
from sklearn.model_selection import train_test_split

from feedveil_study.data import SEED, Labelled
from feedveil_study.estimators import two_class_scores
from feedveil_study.harness import Outcome
from feedveil_study.neural.pipeline import Pipeline
from feedveil_study.stages import timed_stage


def smote_before_split(pipeline: Pipeline, data: Labelled, training_share: float) -> Outcome:
    def run() -> Outcome:
        _, rows, labels = pipeline.rows(data)
        train, test = train_test_split(
            np.arange(len(labels)), train_size=training_share, stratify=labels, random_state=SEED
        )
        model = clone(pipeline.classifier).fit(rows[train], labels[train])
        return Outcome(labels[test], two_class_scores(model, rows[test]))

    settings = (pipeline.settings, data.key, training_share)
    return timed_stage(f"{pipeline.name} on {data.name}, SMOTE first", settings, run)
