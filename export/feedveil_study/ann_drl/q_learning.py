"""The paper's Algorithm 1: Watkins's Q(lambda), with a value for each of several objectives."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class QSettings:
    learning_rate: float = 0.02
    discount: float = 0.3
    trace_decay: float = 0.5
    exploration: float = 0.3


def run_episode(
    values: np.ndarray,
    states: np.ndarray,
    rewards: np.ndarray,
    settings: QSettings,
    random: np.random.Generator,
) -> None:
    """Updates `values` [state, action, objective]. `rewards` is [step, action, objective]."""
    explores = random.random(len(states)) < settings.exploration
    at_random = random.integers(values.shape[1], size=len(states))

    def greedy_and_chosen(step: int) -> tuple[int, int]:
        greedy = int(values[states[step]].sum(1).argmax())
        return greedy, at_random[step] if explores[step] else greedy

    traces = np.zeros((*values.shape[:2], 1))
    _, action = greedy_and_chosen(0)
    for step, state in enumerate(states):
        error = rewards[step, action] - values[state, action]
        greedy = following = action
        if step + 1 < len(states):
            greedy, following = greedy_and_chosen(step + 1)
            error += settings.discount * values[states[step + 1], greedy]
        traces[state, action] = 1
        values += settings.learning_rate * error * traces
        # What follows an exploring move says nothing of the greedy policy.
        traces *= settings.discount * settings.trace_decay * (following == greedy)
        action = following
