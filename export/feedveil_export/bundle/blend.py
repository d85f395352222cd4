"""From the models' logits to scores. Both stages end with one of these."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from feedveil_export.data.example import (
    BULLYING,
    CATEGORY_COLUMNS,
    HOSTILITY,
    OUTPUTS,
    SENSITIVE,
    URGENT_COLUMNS,
)

# A row of the first stage: the scores, how foreign the words look, how far the text outruns one
# window, and then the terms that were blended.
FOREIGN, EXCESS = SENSITIVE + 1, SENSITIVE + 2
TERMS = slice(EXCESS + 1, EXCESS + 1 + OUTPUTS + 3)
# Among the terms: the CNN's outputs, the ensemble's three margins, and the second look's outputs.
CNN_TERMS, MARGIN_TERMS = slice(OUTPUTS), slice(OUTPUTS, OUTPUTS + 3)
SECOND_TERMS = slice(MARGIN_TERMS.stop, MARGIN_TERMS.stop + OUTPUTS)
# A score mixes two opinions. Bullying as we define it decides what is flagged. Hostility, as the
# public sets' annotators saw it, mostly ranks the rest. One logit for both did each job worse.
HOSTILITY_SHARE = 0.3
# A long text has more windows, and so more chances of a false alarm. Few of those are threats.
LENGTH_PENALTY, SPARED_IF_GRAVE = 0.15, 0.8


@dataclass
class Blend:
    # From the terms to a logit for each output.
    weights: np.ndarray
    intercepts: np.ndarray

    def scores(self, terms: np.ndarray, excess: np.ndarray) -> np.ndarray:
        """What the graph must give: bullying, each category, and how sensitive the text is."""
        logits = terms @ self.weights + self.intercepts
        gravity = expit(logits[:, URGENT_COLUMNS].max(axis=1))
        penalty = LENGTH_PENALTY * excess * (1 - SPARED_IF_GRAVE * gravity)
        opinions = expit(logits[:, [BULLYING, HOSTILITY]] - penalty[:, None])
        score = opinions @ [[1 - HOSTILITY_SHARE], [HOSTILITY_SHARE]]
        chances = expit(logits)
        return np.hstack([score, score * chances[:, CATEGORY_COLUMNS], chances[:, [SENSITIVE]]])
