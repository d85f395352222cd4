import itertools
import math
import random
from collections import Counter

import numpy as np
import pytest

from feedveil.patterns.occurrence import Person
from feedveil.patterns.themes import find_themes
from feedveil.patterns.topics import Document, TopicModel
from feedveil.patterns.words import words_of
from support.planted_log import about, message, topic_of


def documents(count, seed):
    """Each sender keeps to one topic with one recipient, and to another with the other."""
    chance = random.Random(seed)
    pairs = [(chance.randrange(8), chance.randrange(2)) for _ in range(count)]
    topics = [(sender + recipient) % 4 for sender, recipient in pairs]
    texts = (words_of(about(topic, chance)) for topic in topics)
    return [Document(words, *pair) for words, pair in zip(texts, pairs, strict=True)], topics


@pytest.fixture(scope="module")
def models():
    training, _ = documents(800, seed=1)
    kinds = ("plain", "author", "bully")
    return {kind: TopicModel(training, 6, kind, alpha=0.1).fit(60) for kind in kinds}


@pytest.mark.parametrize("kind", ["plain", "bully"])
def test_new_documents_are_sorted_into_the_planted_topics(models, kind):
    held_out, planted = documents(200, seed=2)
    found = models[kind].document_topics(held_out).argmax(axis=1)
    agreeing = sum(np.bincount(np.array(planted)[found == topic]).max() for topic in set(found))
    assert agreeing >= 190


def test_knowing_the_sender_and_then_the_recipient_lowers_perplexity(models):
    held_out, _ = documents(200, seed=2)
    plain, author, bully = (model.perplexity(held_out) for model in models.values())
    assert plain > 1.2 * author > 1.44 * bully
    assert models["plain"].perplexity(held_out, complete=True) < 0.8 * plain


@pytest.mark.parametrize("kind", ["plain", "author", "bully"])
def test_strangers_and_unknown_words_still_get_shares(models, kind):
    shares = models[kind].document_topics([Document([]), Document(["zebra"], "new", "new")])
    assert shares.sum(axis=1) == pytest.approx(1)


def test_the_sampler_visits_states_as_often_as_the_exact_posterior_says():
    alpha, beta, gamma = 0.5, 0.3, 0.7
    tiny = [Document(["a", "b"], "s", "r", "m"), Document(["a"], "t", "r", "m")]
    tiny.append(Document(["b"], "t", "r", "n"))
    facts = [(word, each.sender, each.motive) for each in tiny for word in each.words]

    def log_chance(groups, prior):
        """Of values under Dirichlet priors, a prior for each group. All have two values."""
        cells, sizes = Counter(groups), Counter(group for group, _ in groups)
        return sum(math.lgamma(n + prior) - math.lgamma(prior) for n in cells.values()) - sum(
            math.lgamma(n + 2 * prior) - math.lgamma(2 * prior) for n in sizes.values()
        )

    exact = {}
    for state in itertools.product(range(2), repeat=4):
        rows = list(zip(state, facts, strict=True))
        exact[state] = math.exp(
            log_chance([(sender, topic) for topic, (_, sender, _) in rows], alpha)
            + log_chance([(topic, word) for topic, (word, _, _) in rows], beta)
            + log_chance([(topic, motive) for topic, (_, _, motive) in rows], gamma)
        )
    model = TopicModel(tiny, 2, alpha=alpha, beta=beta, gamma=gamma)
    visits = Counter(tuple(model.fit(1).assignments()[1]) for _ in range(3000))
    gap = sum(abs(visits[state] / 3000 - exact[state] / sum(exact.values())) for state in exact)
    assert gap < 0.1


@pytest.mark.parametrize("seed", range(3))
def test_planted_themes_are_found_once_each_and_given_to_their_senders(seed):
    chance = random.Random(seed)
    log = []
    for _ in range(240):
        sender = chance.randrange(8)
        topic = sender % 4 if chance.random() < 0.8 else chance.randrange(4)
        log.append(message(str(sender), text=about(topic, chance)))
    themes = find_themes(log)
    planted = [topic_of(theme.words) for theme in themes.found]
    assert Counter(planted) == Counter(range(4))
    for sender in range(8):
        assert planted[themes.of_sender[Person(str(sender))][0].theme - 1] == sender % 4


def test_one_senders_two_themes_are_told_apart():
    chance = random.Random(0)
    themes = find_themes([message(text=about(number % 2, chance)) for number in range(60)])
    assert {topic_of(theme.words) for theme in themes.found[:2]} == {0, 1}


def test_themes_are_found_among_strangers_and_stray_words():
    chance = random.Random(0)
    log = []
    for _ in range(400):
        strays = [f"word{int(400 ** chance.random())}" for _ in range(chance.randrange(8))]
        text = " ".join([about(chance.randrange(4), chance), *strays])
        log.append(message(*(str(chance.randrange(300)) for _ in range(2)), text))
    assert {topic_of(theme.words) for theme in find_themes(log).found[:4]} == {0, 1, 2, 3}


def test_few_messages_or_no_shared_words_give_no_theme():
    assert find_themes([message(text="fat pig")] * 19).found == []
    assert find_themes([message(text=f"you are word{n} 🐷") for n in range(50)]).found == []


def test_words_leave_out_links_handles_and_repeats():
    text = "@kai You’re a ＬＯＳＥＲ, lo\u200bser! https://x.test/pig 2026 l0ser"
    assert words_of(text) == ["loser", "l0ser"]
