import numpy as np
import pytest

from feedveil.patterns.topics import Document
from feedveil_study.bully_lda import reductions, systems
from feedveil_study.bully_lda.experiment import cross_validate, perplexities
from feedveil_study.bully_lda.systems import anonymous
from feedveil_study.bully_lda.weights import FOUL, YOU, WeightedTfidf
from support.study import MARKERS, accuracy_on_planted, planted

pytestmark = pytest.mark.usefixtures("small_lexicons")


@pytest.fixture(autouse=True)
def few_iterations(monkeypatch):
    monkeypatch.setattr(reductions, "ITERATIONS", 10)


@pytest.mark.parametrize("system", systems(), ids=lambda system: system.name)
def test_each_kind_of_feature_learns(system):
    assert accuracy_on_planted(system) > 0.9


def test_foul_words_and_groups_weigh_double():
    model = WeightedTfidf().fit(["you bitch today"])
    terms, row = model.tfidf_.get_feature_names_out(), model.transform(["you bitch today"])
    found = dict(zip(terms, row.toarray()[0] / row.data.min(), strict=True))
    assert found == pytest.approx({YOU: 2, FOUL: 2, "bitch": 2, "you": 1, "today": 1})


def test_a_foul_word_unseen_in_training_counts_only_through_its_group():
    for groups in (True, False):
        model = WeightedTfidf(groups=groups).fit(["you bitch", "nice day"])
        assert bool(model.transform(["fuckwit"]).nnz) == groups


def test_bully_lda_ranks_the_words_of_bullying_first():
    data = planted()
    words = reductions.TopicWords(4, "bully", 10).fit(anonymous(data.texts), data.labels)
    assert set(words.tfidf_.vocabulary) == set(MARKERS[1])


def test_no_label_leaks_into_the_held_out_fold():
    documents = [Document([f"word{row}", "same"], sender=row) for row in range(200)]
    labels = np.arange(200) % 2
    outcome = cross_validate("noise", reductions.TopicShares(4, "bully"), documents, labels)
    assert outcome.auc < 0.65


def test_a_training_message_has_the_same_features_as_a_new_one_with_its_words():
    documents = [Document(MARKERS[row % 2], row, "child") for row in range(40)]
    shares = reductions.TopicShares(4, "bully").fit(documents, np.arange(40) % 2)
    known, new = shares.transform([documents[1], documents[1]._replace(sender="stranger")])
    assert known == pytest.approx(new)


def test_each_topic_model_gains_from_what_it_knows():
    # The words depend on sender and recipient together, and partly on the sender alone.
    random = np.random.default_rng(0)
    pairs = [(sender, recipient) for sender in (0, 1) for recipient in (0, 1)] * 40
    documents = [Document(list(random.choice(MARKERS[2 * s + r], 12)), s, r) for s, r in pairs]
    labels = np.arange(len(pairs)) // 4 % 2
    found = {
        kind: perplexities(documents, labels, kind, 8) for kind in ("plain", "author", "bully")
    }
    assert found["bully"][0] < found["author"][0] < 0.7 * found["plain"][0]
    assert found["plain"][1] < 0.8 * found["plain"][0]
