"""The labelled texts that the teachers learn from, balanced so that a topic is no shortcut."""

import random
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from feedveil_export.datasets import SIX_SETS
from feedveil_export.example import Example, label_matrix, opening
from feedveil_export.toxic_bert import Reader, attack_logit
from feedveil_export.written import WRITTEN

HARMLESS_PER_ATTACK = 3
# The six sets' labels are nearest to our definition, and goemotions' posts to an ordinary feed.
EXTRA_SHARE = {**dict.fromkeys(SIX_SETS, 3), "goemotions": 5}
# A likely harmless text counts as harmless unless toxic-bert's attack logit is above this.
SECOND_OPINION = 0.0


def teaching_labels(examples: Sequence[Example], read: Reader) -> np.ndarray:
    """A source with only attacks would teach that its topic is an attack. So its unlabelled texts
    stand in as harmless ones, where both the source and toxic-bert suggest it."""
    labels = label_matrix(examples)
    likely = np.flatnonzero([example.likely_harmless for example in examples])
    toxicity = attack_logit(read([opening(examples[row].text) for row in likely.tolist()]))
    labels[likely[toxicity < SECOND_OPINION], 0] = 0
    return labels


def balanced_rows(
    examples: Sequence[Example], labels: np.ndarray, limit: int, seed: int
) -> np.ndarray:
    """A public site gives at most `limit` attacks or, if it has none, that many everyday posts."""
    attacks: dict[str, list[int]] = defaultdict(list)
    harmless: dict[str, list[int]] = defaultdict(list)
    for row in np.flatnonzero(~np.isnan(labels[:, 0])).tolist():
        # The three Jigsaw sets are one site.
        site = examples[row].source.split("_")[0]
        (attacks if labels[row, 0] >= 0.5 else harmless)[site].append(row)

    chance = random.Random(seed)
    rows = [*attacks.pop(WRITTEN, []), *harmless.pop(WRITTEN, [])]
    for site in sorted(harmless):
        most = limit * EXTRA_SHARE.get(site, 1)
        taken = min(len(attacks[site]), most, HARMLESS_PER_ATTACK * len(harmless[site]))
        wanted = HARMLESS_PER_ATTACK * taken or most
        rows += chance.sample(attacks[site], taken)
        rows += chance.sample(harmless[site], min(wanted, len(harmless[site])))
    return np.array(rows)
