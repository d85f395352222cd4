"""Teaching the second look the maintainer's own labels, or it would overrule the first stage."""

import copy
import random
from collections.abc import Sequence

import numpy as np

from feedveil_export.augment.rows import training_rows
from feedveil_export.data.example import OWN, Example
from feedveil_export.recipe import Recipe
from feedveil_export.student.targets import set_targets
from feedveil_export.support.cache import code_of, digest
from feedveil_export.teacher.fine_tune import fine_tune
from feedveil_export.teacher.stored import Teacher
from feedveil_export.teacher.transformer import Transformer

# The showings of all own rows together, and of any one. This bounds the time at a few minutes.
OWN_SHOWINGS, MOST_SHOWINGS = 3000, 12
# Our own labels are shown beside them, so that the rest is not forgotten.
REMINDERS = 6000
LEARNING_RATE = 6e-5


def with_own_labels(teacher: Teacher, train: Sequence[Example], recipe: Recipe) -> Transformer:
    own = [e for e in train if e.source == OWN and e.label is not None]
    if not own:
        return teacher.second_look
    labelled = [e for e in train if e.source != OWN and (e.grade is not None or e.kind)]
    reminders = random.Random(recipe.seed).sample(labelled, min(len(labelled), REMINDERS))
    examples = [*own, *reminders]
    each = min(MOST_SHOWINGS, OWN_SHOWINGS / len(own))
    showings = np.array([each] * len(own) + [0.7] * len(reminders), float)
    rows = training_rows(examples, teacher.vocabulary, recipe.window)
    labels = set_targets(examples, teacher.scores).chances
    model = copy.deepcopy(teacher.second_look)
    weights = (weight.numpy() for weight in model.state_dict().values())
    key = digest(rows.tokens, labels, recipe, *weights, code_of(__name__))
    fine_tune(
        model,
        rows,
        labels,
        [showings],
        name="Second look",
        key=key,
        seed=recipe.seed,
        learning_rate=LEARNING_RATE,
    )
    return model
