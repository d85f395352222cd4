import numpy as np
import pytest
from scipy import sparse

from feedveil_study.ann_drl import systems
from feedveil_study.ann_drl.experiment import figures
from feedveil_study.ann_drl.features import describe
from feedveil_study.ann_drl.networks import AnnDrl
from feedveil_study.ann_drl.normalisation import normalise
from feedveil_study.ann_drl.q_learning import QSettings, run_episode
from feedveil_study.estimators import from_margins
from feedveil_study.harness import Outcome
from support.study import accuracy_on_planted

pytestmark = pytest.mark.usefixtures("small_lexicons")


@pytest.mark.parametrize("system", systems(), ids=lambda system: system.name)
def test_each_classifier_learns(system):
    assert accuracy_on_planted(system, rows=100) > 0.9


@pytest.mark.parametrize(
    ("text", "normal"),
    [
        ("U are 21, idk", "you are twenty one i don't know"),
        ("stuuuupid and pathetc", "stupid and pathetic"),
        ("@sam goood https://example.org/a fuckwit", "good fuckwit"),
        ("1" * 400 + " ² 😀", "1" * 400 + " ²"),
    ],
)
def test_normalisation(text, normal):
    assert " ".join(normalise(text).words) == normal


def test_the_features_of_table_one():
    found = describe("@sam u ugly bitch, ur mom will pay! #zzqxj")
    once = ["word: you", "adjective", "family", "financial", "modal", "insult", "foul words"]
    once += ["mentions", "hashtags", "exclamations", "abbreviations"]
    assert {name: found.get(name) for name in once} == dict.fromkeys(once, 1)
    assert found["direct abuse"] == 2
    assert found["negative"] > 0
    assert describe("") == {}


def test_a_trace_carries_a_late_reward_back_to_earlier_steps():
    values, rewards = np.zeros((3, 2, 1)), np.zeros((3, 2, 1))
    rewards[2, 0] = 1
    settings = QSettings(learning_rate=0.5, discount=0.8, trace_decay=0.5, exploration=0)
    run_episode(values, np.arange(3), rewards, settings, np.random.default_rng(0))
    assert values[:, 0, 0] == pytest.approx([0.5 * 0.4**2, 0.5 * 0.4, 0.5])
    assert not values[:, 1].any()


def test_an_exploring_move_cuts_the_trace():
    settings = QSettings(learning_rate=0.5, discount=1, trace_decay=1, exploration=1)
    rewards = np.zeros((2, 2, 1))
    rewards[1] = 1
    moves = set()
    for seed in range(8):
        values = np.zeros((2, 2, 1))
        run_episode(values, np.arange(2), rewards, settings, np.random.default_rng(seed))
        was_greedy = bool(values[1, 0, 0])
        assert values[0].any() == was_greedy
        moves.add(was_greedy)
    assert moves == {True, False}


@pytest.mark.parametrize("bullying", [0, 1])
def test_the_agent_learns_either_way_round_when_the_network_is_frozen(bullying):
    kinds = np.arange(200) % 2
    features = sparse.csr_array(np.eye(2, dtype=np.float32)[kinds])
    labels = (kinds == bullying).astype(int)
    model = AnnDrl(learning_rate=0).fit(features, labels)
    assert np.array_equal(model.decision_function(features) > 0, labels)


def test_the_figures_of_the_papers_own_confusion_matrix():
    labels = np.repeat([1, 1, 0, 0], [1740, 160, 70, 1030])
    margins = np.repeat([1, -1, 1, -1], [1740, 160, 70, 1030])
    assert figures(Outcome(labels, from_margins(margins))) == pytest.approx(
        {
            "accuracy": 2770 / 3000,
            "F-measure": 3480 / 3710,
            "G-mean": (1740 / 1900 * 1030 / 1100) ** 0.5,
            "percentage error": 160 / 1900,
            "sensitivity": 1740 / 1900,
            "specificity": 1030 / 1100,
        }
    )
