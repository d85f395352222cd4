"""The labelled texts that the teachers learn from, balanced so that a topic is no shortcut."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from feedveil_export.example import Example, label_matrix
from feedveil_export.written import WRITTEN

# The most that one public source gives of each class, so that none outweighs the rest.
MAX_ATTACKS = 3000
HARMLESS_PER_ATTACK = 3
# From each source without attacks: everyday posts in its style.
PLAIN_POSTS = 2000
# A likely harmless text counts as harmless unless toxic-bert's attack logit is above this.
SECOND_OPINION = 0.0


@dataclass
class Syllabus:
    rows: np.ndarray
    labels: np.ndarray


def choose_syllabus(examples: Sequence[Example], attack_logits: np.ndarray, seed: int) -> Syllabus:
    """A source with only attacks would teach that its topic is an attack. So its unlabelled texts
    stand in as harmless ones, where both the source and toxic-bert suggest it."""
    labels = label_matrix(examples)
    likely = np.array([example.likely_harmless for example in examples])
    labels[likely & (attack_logits < SECOND_OPINION), 0] = 0

    attacks, harmless = defaultdict(list), defaultdict(list)
    for row in np.flatnonzero(~np.isnan(labels[:, 0])):
        # The three Jigsaw sets are one site.
        site = examples[row].source.split("_")[0]
        (attacks if labels[row, 0] >= 0.5 else harmless)[site].append(row)

    chance = random.Random(seed)
    rows = [*attacks.pop(WRITTEN, []), *harmless.pop(WRITTEN, [])]
    for site in sorted(harmless):
        taken = min(len(attacks[site]), MAX_ATTACKS, HARMLESS_PER_ATTACK * len(harmless[site]))
        wanted = HARMLESS_PER_ATTACK * taken or PLAIN_POSTS
        rows += chance.sample(attacks[site], taken)
        rows += chance.sample(harmless[site], min(wanted, len(harmless[site])))
    return Syllabus(np.array(rows), labels[rows])
