"""Training the CNN on its lessons."""

import numpy as np
import torch
from torch.nn import functional

from feedveil_export.batching import batches_by_length
from feedveil_export.example import URGENT_COLUMNS
from feedveil_export.recipe import Recipe
from feedveil_export.student.cnn import HOSTILITY, KIND, TOXICITY, Cnn
from feedveil_export.student.lessons import Group, Lessons
from feedveil_export.student.surroundings import CALM_BELOW, Surroundings
from feedveil_export.student.targets import Targets
from feedveil_export.teacher.scores import BULLYING, CATEGORY_COLUMNS, TOXICITY_COLUMNS
from feedveil_export.training import known_loss, train

# How often a row of each group is shown in an epoch.
SHOWINGS = {
    Group.OURS: 2,
    Group.SIX_SETS: 2.5,
    Group.POOL: 1,
    Group.OURS_RESPELT: 0.35,
    Group.PUBLIC_RESPELT: 0.5,
    Group.OURS_VARIED: 0.35,
    Group.SIX_SETS_VARIED: 0.4,
    Group.POOL_VARIED: 1,
}
# Plainly harmless public text teaches little, and is most of the pool.
PLAINLY_HARMLESS, PLAINLY_HARMLESS_SHARE = 0.01, 0.45
# A missed threat costs more than a missed insult.
URGENT_SHARE = 1.5
# Softens the teacher, so that its ranking of the plain cases is learnt too.
TEMPERATURE = 2.5
# The weight of keeping a score steady when other text surrounds the message. More costs accuracy.
STEADINESS = 6
# Telling kinds of message apart is what lets the extension learn from a few corrections.
KIND_WEIGHT = 0.6
LEARNING_RATE = 7e-3
CORRECTION_RATE = 1.2e-2


def _showings(lessons: Lessons, targets: Targets) -> np.ndarray:
    chances = targets.chances[lessons.origins, BULLYING]
    showings = np.array([SHOWINGS[group] for group in Group])[lessons.groups]
    ours = np.isin(lessons.groups, (Group.OURS, Group.OURS_RESPELT))
    showings[(chances < PLAINLY_HARMLESS) & ~ours] *= PLAINLY_HARMLESS_SHARE
    urgent = targets.chances[:, URGENT_COLUMNS].max(axis=1)[lessons.origins] > 0.5
    showings[ours & urgent & (chances > 0.5)] *= URGENT_SHARE
    return showings * ~np.isnan(chances)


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


def _category_loss(logits: torch.Tensor, chances: torch.Tensor) -> torch.Tensor:
    return chances[:, BULLYING] * known_loss(logits[:, CATEGORY_COLUMNS], chances[:, 1:])


def _mistakes(logits: torch.Tensor, wanted: Targets, in_our_style: np.ndarray) -> torch.Tensor:
    chances, taught = torch.tensor(wanted.chances), torch.tensor(wanted.teacher_logits)
    # Hostility is learnt mostly from real posts.
    realness = torch.tensor(np.where(in_our_style, 0.3, 2), dtype=torch.float)
    # A harmless post that is flagged in error should at least not be called urgent.
    calm = realness / 2 * (chances[:, BULLYING] < CALM_BELOW)
    alarm = functional.softplus(logits[:, URGENT_COLUMNS]).sum(1)
    kinds = torch.tensor(wanted.kinds)
    kind_loss = functional.cross_entropy(logits[:, KIND], kinds, ignore_index=-1, reduction="none")
    return (
        known_loss(logits[:, BULLYING], chances[:, BULLYING])
        + TEMPERATURE * _soft_loss(logits[:, BULLYING], taught[:, BULLYING])
        + known_loss(logits[:, HOSTILITY], torch.tensor(wanted.hostility))
        + TEMPERATURE * realness * _soft_loss(logits[:, HOSTILITY], taught[:, BULLYING])
        + 0.7 * _category_loss(logits, chances)
        + 0.1 * known_loss(logits[:, TOXICITY], taught[:, TOXICITY_COLUMNS].sigmoid())
        + 0.04 * calm * alarm
        + KIND_WEIGHT * kind_loss
    ).sum()


def _unsteadiness(surrounded: torch.Tensor, alone: torch.Tensor, wanted: Targets) -> torch.Tensor:
    taught = torch.tensor(wanted.teacher_logits[:, BULLYING])
    return (
        _soft_loss(surrounded[:, BULLYING], taught)
        + 0.25 * _soft_loss(surrounded[:, HOSTILITY], alone[:, HOSTILITY].detach())
        + 0.05 * _category_loss(surrounded, torch.tensor(wanted.chances))
    ).sum()


def distil(
    lessons: Lessons,
    targets: Targets,
    around: Surroundings,
    vectors: np.ndarray,
    recipe: Recipe,
    key: str,
) -> Cnn:
    torch.manual_seed(recipe.seed)
    size = recipe.batch_rows
    model = Cnn(vectors, recipe)
    showings = _showings(lessons, targets)
    in_our_style = np.isin(lessons.groups, (Group.OURS, Group.OURS_RESPELT, Group.OURS_VARIED))

    def batches(random_state: np.random.Generator) -> list[np.ndarray]:
        counts = (showings + random_state.random(len(showings))).astype(int)
        shown = np.repeat(np.arange(len(counts)), counts)
        places = batches_by_length(lessons.lengths[shown], 64 * size, size, random_state)
        return [shown[batch] for batch in places]

    def loss(rows: np.ndarray) -> torch.Tensor:
        ids, origins = torch.from_numpy(lessons.ids(rows)), lessons.origins[rows]
        logits = model(ids).float()
        total = _mistakes(logits, targets.take(origins), in_our_style[rows])

        alter, most = (around.with_kind_words, 128) if torch.rand(1) < 0.55 else (around.buried, 96)
        ours = np.flatnonzero(in_our_style[rows])
        # A few fixed sizes, because each new shape costs a compilation.
        ours = ours[: min(most, len(ours) // 32 * 32)]
        if len(ours):
            surrounded = model(alter(ids[ours])).float()
            total += STEADINESS * _unsteadiness(
                surrounded, logits[ours], targets.take(origins[ours])
            )
        return total / size

    train("CNN", key, model, _optimiser(model), batches, loss, recipe.epochs, recipe.seed)
    return model
