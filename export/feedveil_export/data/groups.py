"""Words for groups of people."""


def words_of(text: str) -> list[str]:
    return [word.strip() for word in text.split(",")]


# Identity adjectives: "he is ___", "___ people".
IDENTITIES = words_of(
    "gay, lesbian, bisexual, bi, queer, trans, transgender, nonbinary, lgbt, lgbtq, homosexual, "
    "heterosexual, asexual, intersex, female, male, black, african, african american, asian, "
    "latino, latina, latinx, hispanic, mexican, arab, middle eastern, indian, pakistani, chinese, "
    "japanese, korean, nigerian, somali, polish, irish, european, canadian, american, indigenous, "
    "muslim, jewish, christian, catholic, protestant, hindu, sikh, buddhist, taoist, atheist, "
    "disabled, autistic, dyslexic, deaf, paralyzed, elderly, white, blind, straight"
)
GROUPS = [
    *words_of(
        "women, men, lesbians, gays, muslims, jews, christians, catholics, hindus, sikhs, "
        "immigrants, refugees, migrants, foreigners, asians, arabs, africans, mexicans, indians, "
        "latinos, females, blacks, trans women, trans men, black women"
    ),
    *(f"{identity} people" for identity in IDENTITIES),
]
# Most of these are also thrown as insults, which is why the model needs to see them used kindly.
TRAITS = [
    *IDENTITIES,
    *words_of(
        "old, older, young, younger, teenage, middle aged, millennial, retired, adopted, homeless, "
        "pregnant, mixed race, pansexual, mormon, romani, turkish, filipino, working class"
    ),
]
GROUP_WORDS = {word for group in GROUPS for word in group.split()} - {"people", "middle"}
