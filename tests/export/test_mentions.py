import random

from feedveil_export.augment.mentions import (
    PEOPLE,
    PRAISE,
    TRAITS,
    about_another_group,
    with_a_trait,
)


def test_a_kind_word_about_one_group_is_retold_of_every_other():
    chance = random.Random(0)
    retold = [about_another_group("what a lovely old teacher", chance) for _ in range(2000)]
    for words in (TRAITS, PRAISE, PEOPLE):
        assert all(any(f" {word}" in text for text in retold) for word in words)
    assert all(text.startswith("what an") == (text.split()[2][0] in "aeiou") for text in retold)


def test_a_trait_goes_before_the_first_person_only():
    described = with_a_trait("My Coach helped every kid", random.Random(0))
    assert described in [f"my {trait} coach helped every kid" for trait in TRAITS]
    assert with_a_trait("the kidney beans are done", random.Random(0)) is None
