"""Training the CNN on labels and on the teacher's scores."""

from collections.abc import Sequence

import numpy as np
import torch
from torch.nn import functional

from feedveil_export.augment.rows import Rows
from feedveil_export.augment.surroundings import Surroundings
from feedveil_export.data.example import (
    BULLYING,
    HOSTILITY,
    OWN,
    URGENT_COLUMNS,
    Example,
    is_rare_kind,
)
from feedveil_export.data.public import CONTRAST_SETS, SIX_SETS
from feedveil_export.data.written import WRITTEN
from feedveil_export.recipe import Recipe
from feedveil_export.student.cnn import Cnn
from feedveil_export.student.targets import Targets
from feedveil_export.support.pretrained import piece_vectors
from feedveil_export.support.training import known_loss, train
from feedveil_export.teacher.fine_tune import output_loss
from feedveil_export.tokenizer.vocabulary import Vocabulary

# Plainly harmless text teaches little, and is most of the pool.
PLAINLY_HARMLESS, PLAINLY_HARMLESS_SHARE = 0.01, 0.6
# Text that a message is buried in may be a little rough, as real feeds are.
CALM_BELOW = 0.1
# Softens the teacher, so that its ranking of the plain cases is learnt too.
TEMPERATURE = 2.5
# The weight of keeping a score steady when other text surrounds the message. More costs accuracy.
STEADINESS = 8
LEARNING_RATE = 7e-3
CORRECTION_RATE = 1.2e-2


def _showings(example: Example) -> float:
    """How often an epoch draws it."""
    if example.source == OWN:
        return 3
    if example.source in SIX_SETS:
        return 1.8
    if example.grade is not None:
        return 1.5 if is_rare_kind(example) else 1.1
    return 1.2 if example.source == WRITTEN else 0.9 if example.source in CONTRAST_SETS else 0.55


def _optimiser(model: Cnn) -> torch.optim.Optimizer:
    weights = [p for name, p in model.named_parameters() if name != "corrections"]
    corrections = {"lr": CORRECTION_RATE, "weight_decay": 0.1, "eps": 1e-6}
    return torch.optim.AdamW(
        [
            {"params": weights, "lr": LEARNING_RATE, "weight_decay": 0.05},
            {"params": [model.corrections], **corrections},
        ],
        fused=True,
    )


def _soft_loss(logits: torch.Tensor, taught: torch.Tensor) -> torch.Tensor:
    return known_loss(logits / TEMPERATURE, (taught / TEMPERATURE).sigmoid())


def _mistakes(logits: torch.Tensor, wanted: Targets) -> torch.Tensor:
    chances, taught = torch.tensor(wanted.chances), torch.tensor(wanted.teacher_logits)
    # A harmless post that is flagged in error should at least not be called urgent.
    alarm = (chances[:, BULLYING] < CALM_BELOW) * functional.softplus(logits[:, URGENT_COLUMNS]).T
    return (
        1.5 * output_loss(logits, chances)
        + TEMPERATURE * _soft_loss(logits[:, BULLYING], taught[:, BULLYING])
        + 0.5 * TEMPERATURE * _soft_loss(logits[:, HOSTILITY], taught[:, HOSTILITY])
        + 0.02 * alarm.sum(0)
    ).sum()


def _unsteadiness(surrounded: torch.Tensor, alone: torch.Tensor, wanted: Targets) -> torch.Tensor:
    chances, taught = torch.tensor(wanted.chances), torch.tensor(wanted.teacher_logits)
    steady = _soft_loss(surrounded[:, BULLYING], taught[:, BULLYING])
    steady += 0.5 * _soft_loss(surrounded[:, HOSTILITY], alone[:, HOSTILITY].detach())
    return (steady + 0.1 * output_loss(surrounded, chances)).sum()


def distil(
    examples: Sequence[Example],
    rows: Rows,
    targets: Targets,
    vocabulary: Vocabulary,
    recipe: Recipe,
    key: str,
) -> Cnn:
    torch.manual_seed(recipe.seed)
    size, chances = recipe.batch_rows, targets.chances[:, BULLYING]
    model = Cnn(piece_vectors(vocabulary.pieces, recipe.encoder), recipe)
    ours = np.array([example.source in (WRITTEN, OWN) for example in examples])
    showings = np.array([*map(_showings, examples)]) * ~np.isnan(chances)
    showings[(chances < PLAINLY_HARMLESS) & ~ours] *= PLAINLY_HARMLESS_SHARE
    calm = [examples[row] for row in np.flatnonzero(chances < CALM_BELOW).tolist()]
    around = Surroundings(calm, vocabulary, recipe.window)

    def batches(chance: np.random.Generator, _: int) -> list[np.ndarray]:
        return rows.epoch(showings, 24 * size, size, chance)

    def loss(batch: np.ndarray) -> torch.Tensor:
        ids, origins = torch.from_numpy(rows.ids(batch)), rows.origins[batch]
        logits = model(ids).float()
        total = _mistakes(logits, targets.take(origins))

        alter, most = (around.with_kind_words, 96) if torch.rand(1) < 0.55 else (around.buried, 48)
        # Only a clear case stays what it is, whatever surrounds it.
        clear = np.flatnonzero(np.abs(chances[origins] - 0.5) > 0.4)
        clear = clear[np.argsort(~ours[origins[clear]], kind="stable")][:most]
        # A fixed size, because each new shape costs a compilation.
        if len(clear) == most:
            surrounded = model(alter(ids[clear])).float()
            total += STEADINESS * _unsteadiness(
                surrounded, logits[clear], targets.take(origins[clear])
            )
        return total / size

    train("CNN", key, model, _optimiser(model), batches, loss, recipe.epochs, recipe.seed)
    return model
