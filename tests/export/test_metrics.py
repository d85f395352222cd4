import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

from feedveil_export.bundle.calibration import threshold_for
from feedveil_export.evaluation.metrics import auc, rate, recall_at_false_alarms


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 5))))
def test_auc_is_scikit_learns(rows):
    labels, scores = map(np.array, zip((True, 1), (False, 1), *rows, strict=True))
    assert auc(labels, scores) == pytest.approx(roc_auc_score(labels, scores))


def test_recall_at_five_percent_false_alarms():
    scores = np.array([*range(100), 50, 94, 96, 200])
    assert recall_at_false_alarms(np.arange(104) >= 100, scores) == 0.5


def test_an_interval_is_about_the_binomial_one():
    assert rate(np.arange(400) < 200) == pytest.approx((0.5, 0.451, 0.549), abs=0.012)


def test_a_threshold_holds_on_new_posts_nearly_always():
    samples = np.random.default_rng(0).random((200, 5000))
    covered = 1 - np.array([threshold_for(sample, 0.02, 0.99) for sample in samples])
    assert (covered <= 0.02).mean() >= 0.92
    assert covered.mean() > 0.015
