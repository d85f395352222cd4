import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse, stats
from sklearn.metrics import mutual_info_score

from feedveil_study.selection import RANKINGS, best_columns

DEFINITIONS = {
    "information gain": lambda column, labels: mutual_info_score(column > 0, labels) / np.log(2),
    "chi-square": lambda column, labels: stats.pearsonr(column > 0, labels).statistic ** 2,
    "Pearson": lambda column, labels: abs(stats.pearsonr(column, labels).statistic),
}


@pytest.mark.parametrize("name", RANKINGS)
@settings(max_examples=10)
@given(seed=st.integers(0, 1000))
def test_a_ranking_matches_its_definition_and_a_weight_counts_as_copies(name, seed):
    random = np.random.default_rng(seed)
    features, labels = random.integers(3, size=(60, 3)).astype(float), np.arange(60) % 2.0
    copies = random.integers(1, 4, size=60)
    found = RANKINGS[name](sparse.csr_array(features), labels, copies / copies.sum())
    wanted = [DEFINITIONS[name](c.repeat(copies), labels.repeat(copies)) for c in features.T]
    assert found == pytest.approx(wanted, abs=1e-9)


@pytest.mark.parametrize("name", RANKINGS)
def test_signs_of_either_class_beat_noise_and_constant_columns(name):
    labels = np.arange(200) % 2
    noise = np.random.default_rng(0).integers(2, size=200)
    columns = np.column_stack([noise, labels, np.zeros(200), 1 - labels, np.ones(200)])
    assert set(best_columns(name, 2, sparse.csr_array(columns), labels)) == {1, 3}
