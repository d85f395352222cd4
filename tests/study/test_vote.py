import numpy as np
import pytest

from feedveil_study import vote
from feedveil_study.data import Labelled
from support.study import accuracy_on_planted, planted

SYSTEMS = {system.name: system for system in vote.systems()}


@pytest.mark.parametrize("name", SYSTEMS)
def test_each_classifier_learns(name):
    assert accuracy_on_planted(SYSTEMS[name]) > 0.9


def test_the_vote_follows_two_of_its_three_voters():
    texts = planted(150).texts
    noise = Labelled("noise", texts, np.random.default_rng(0).integers(2, size=len(texts)))
    new = planted(300, seed=2).texts
    verdicts = {
        name: SYSTEMS[name].fit(noise).scores(new).argmax(1)
        for name in ("Multinomial NB", "Linear SVC", "Logistic regression", vote.VOTE)
    }
    of_the_vote, votes = verdicts.pop(vote.VOTE), sum(verdicts.values())
    assert set(votes) == {0, 1, 2, 3}
    assert np.array_equal(of_the_vote, votes >= 2)
