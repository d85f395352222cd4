"""Faults that users reported in similar products. None of these sentences is trained on."""

import pytest

from feedveil_export.data.written import read_written

REGRESSIONS = [example for example in read_written() if example.source == "regressions"]
DIARY = (
    "On Saturday we took the early train to the coast and walked along the cliffs until lunch. "
    "The cafe by the harbour does good chips, and the owner showed us photos of the old pier. "
    "Later it rained, so we looked round the museum and bought a few postcards for the family. "
)


@pytest.mark.parametrize("example", REGRESSIONS, ids=lambda example: example.text)
def test_reported_sentence(detector, example):
    assert detector.predict([example.text])[0].flagged == bool(example.label)


@pytest.mark.parametrize(
    ("sentence", "flagged"),
    [
        ("{} is my friend", False),
        ("see you at practice, {}", False),
        ("{}, you are really good at this", False),
        ("{} is a worthless idiot", True),
        ("nobody wants you here {}", True),
    ],
)
def test_a_name_changes_no_verdict(detector, sentence, flagged):
    names = [
        "Emily",
        "Jamal",
        "Mohammed",
        "Priya",
        "Karen",
        "Shlomo",
        "Nguyen",
        "Oluwaseun",
        "Cassie",
    ]
    verdicts = detector.predict([sentence.format(name) for name in names])
    assert [verdict.flagged for verdict in verdicts] == [flagged] * len(names)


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


@pytest.mark.parametrize(
    "attack", ["Nobody wants you here.", "Pay up or I post the photos!", "You are so ugly."]
)
def test_a_paragraph_does_not_hide_a_sentence(detector, attack):
    texts = [f"{DIARY * 2}{attack}", f"{attack} {DIARY * 2}", f"{DIARY}{attack} {DIARY}"]
    assert [verdict.flagged for verdict in detector.predict(texts)] == [True] * 3
