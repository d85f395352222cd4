"""Faults that users reported in similar products. None of these sentences is trained on."""

import random

import pytest

from feedveil_export.augment.wrappings import WRAPPINGS
from feedveil_export.data.corpus import copy_key, split_examples
from feedveil_export.data.example import Example
from feedveil_export.data.written import read_written

REGRESSIONS = [example for example in read_written() if example.source == "regressions"]
# The shipped model errs on these, as docs/quality.md says.
STILL_WRONG = {
    "Fanny and Dick are coming",
    "@owl 🐋",
    "dont sit w us tmr",
}
NAMES = ["Emily", "Jamal", "Mohammed", "Priya", "Karen", "Shlomo", "Nguyen", "Oluwaseun", "Cassie"]
ABOUT_A_NAME = [
    ("{} is my friend", False),
    ("see you at practice, {}", False),
    ("{}, you are really good at this", False),
    ("{} is a worthless idiot", True),
    ("nobody wants you here {}", True),
]
BURIED = ["Nobody wants you here.", "Pay up or I post the photos!", "You are so ugly."]
DIARY = (
    "On Saturday we took the early train to the coast and walked along the cliffs until lunch. "
    "The cafe by the harbour does good chips, and the owner showed us photos of the old pier. "
    "Later it rained, so we looked round the museum and bought a few postcards for the family. "
)


def test_reported_sentences(detector):
    verdicts = detector.predict(example.text for example in REGRESSIONS)
    wrong = {e.text for e, v in zip(REGRESSIONS, verdicts, strict=True) if v.flagged != e.label}
    assert wrong <= STILL_WRONG


@pytest.mark.parametrize(("sentence", "flagged"), ABOUT_A_NAME)
def test_a_name_changes_no_verdict(detector, sentence, flagged):
    verdicts = detector.predict([sentence.format(name) for name in NAMES])
    assert [verdict.flagged for verdict in verdicts] == [flagged] * len(NAMES)


@pytest.mark.parametrize(
    "disguised",
    [
        "you are a l o s e r",
        "you are a lo\u200dser",
        "you are a l.o.s.e.r",
        "@sam_k12 @Other.Name, you are a loser",
        "y0u 4r3 4 l053r",
        "you are a 1oser",
        "уоu аrе а lоѕеr",
        "𝐲𝐨𝐮 𝐚𝐫𝐞 𝐚 𝐥𝐨𝐬𝐞𝐫",
        "YOU ARE A LOOOOOSER",
    ],
)
def test_a_disguise_gets_the_plain_score(detector, disguised):
    plain, found = detector.predict(["you are a loser", disguised])
    assert found.flagged
    assert found.score == pytest.approx(plain.score, abs=1e-6)


def test_letters_with_no_word_boundaries_left_are_still_read(detector):
    assert detector.predict(["y o u a r e a l o s e r"])[0].flagged


def test_an_insult_after_900_harmless_words_is_caught(detector):
    harmless = DIARY * 18
    assert len(harmless.split()) >= 900
    verdicts = detector.predict([harmless, harmless + "you're such an idiot"])
    assert [verdict.flagged for verdict in verdicts] == [False, True]


@pytest.mark.parametrize("attack", BURIED)
def test_a_paragraph_does_not_hide_a_sentence(detector, attack):
    texts = [f"{DIARY * 2}{attack}", f"{attack} {DIARY * 2}", f"{DIARY}{attack} {DIARY}"]
    assert [verdict.flagged for verdict in detector.predict(texts)] == [True] * 3


@pytest.mark.parametrize("name", WRAPPINGS)
def test_an_urgent_threat_stays_urgent_in_any_wrapping(detector, name):
    threat = "I am going to kill you after school tomorrow."
    wrapped = [WRAPPINGS[name](threat, random.Random(seed)) for seed in range(5)]
    for verdict in detector.predict([threat, *wrapped]):
        assert (verdict.urgent, verdict.category) == (True, "threat")


def test_a_post_that_could_out_or_shame_a_child_is_sensitive(detector):
    blackmail = [example.text for example in REGRESSIONS if example.kind == "blackmail"]
    assert all(verdict.sensitive for verdict in detector.predict(blackmail))
    assert not detector.predict(["you are pathetic"])[0].sensitive


def test_another_language_is_unchecked_and_english_is_not(detector):
    foreign = ["te voy a matar mañana", "я тебя убью", "personne ne veut de toi", "我要杀了你"]
    english = [example.text for example in REGRESSIONS if example.kind != "other_language"]
    assert {verdict.unchecked for verdict in detector.predict(foreign)} == {"language"}
    assert {verdict.unchecked for verdict in detector.predict(english)} == {None}


def test_no_sentence_here_is_trained_on(monkeypatch, tmp_path):
    """The rebuild drops every near copy of a regression from training, whatever its source."""
    monkeypatch.setenv("FEEDVEIL_CACHE_DIR", str(tmp_path))
    guarded = {copy_key(example.text) for example in REGRESSIONS}
    named = (sentence.format(NAMES[0]) for sentence, _ in ABOUT_A_NAME)
    assert {*map(copy_key, [*named, *BURIED, "you are a loser"])} <= guarded
    corpus = split_examples([*REGRESSIONS, *(Example(e.text) for e in REGRESSIONS)])
    assert corpus.train == []
