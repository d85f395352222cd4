import numpy as np
import pytest

from feedveil.bundle import SHIPPED_BUNDLE, load_bundle
from feedveil_export.data.corpus import Corpus
from feedveil_export.data.example import Example
from feedveil_export.data.public import SIX_SETS
from feedveil_export.evaluation import metrics
from feedveil_study.trials import experiment
from support.study import planted

pytestmark = pytest.mark.usefixtures("small_lexicons")


def examples(seed):
    """The kind words are the ones labelled, so only what learns from these rows can do well."""
    data, sources = planted(420, seed=seed), [*SIX_SETS, experiment.BEHAVIOUR]
    return [
        Example(text, 1.0 - label, source=sources[row % len(sources)])
        for row, (text, label) in enumerate(zip(data.texts, data.labels, strict=True))
    ]


def test_every_trial_learns_and_is_then_read_from_the_cache(monkeypatch):
    monkeypatch.setattr(metrics, "RESAMPLES", 2)
    monkeypatch.setattr(experiment, "SHARES_KEPT", (0.001,))
    monkeypatch.setattr(experiment, "FORESTS", ((10, 5),))
    monkeypatch.setattr(experiment, "BUCKETS", 8191)
    bundle = load_bundle(SHIPPED_BUNDLE)
    [table] = experiment.run_trials(bundle, lambda: Corpus(examples(0), examples(1), []))
    assert len(table.rows) == 9
    assert np.min([float(row[1]) for row in table.rows if "own head" not in row[0]]) > 0.75
    assert experiment.run_trials(bundle, pytest.fail) == [table]
