"""The explorer and the exploiter. They share all that is learned, and differ in temperament."""

from typing import NamedTuple

import numpy as np

from pylagoon.core.state import Array
from pylagoon.worlds.automaton.rules.statistics import COMPLEXITY, interest

AGENTS = ("explorer", "exploiter")


class Tactics(NamedTuple):
    """The weights in a move's score. Each pair is for the explorer, then the exploiter."""

    novelty: tuple[float, float]
    chance: tuple[float, float]  # of a random move
    bored_novelty: float
    bored_chance: float
    value: float
    lookahead: float
    # For a move that is expected to leave the live share outside 0.1 to 0.95.
    extreme_cost: float
    # Decisions that are random, while the model knows nothing.
    warm_up: int
    # What is taken off every reward, so that a bin never seen counts as an ordinary one.
    usual_reward: float


TACTICS = {
    "classic": Tactics(
        novelty=(2.5, 0.5),
        chance=(0.15, 0.05),
        bored_novelty=4.0,
        bored_chance=0.3,
        value=0.92,
        lookahead=0.46,
        extreme_cost=15.0,
        warm_up=30,
        usual_reward=0.0,
    ),
    "careful": Tactics(
        novelty=(0.55, 0.14),
        chance=(0.1, 0.02),
        bored_novelty=0.4,
        bored_chance=0.1,
        value=0.15,
        lookahead=1.0,
        extreme_cost=0.0,
        warm_up=8,
        usual_reward=0.6,
    ),
}


def worth(situations: Array, goal: str) -> Array:
    return interest(situations) if goal == "interest" else situations[..., COMPLEXITY]


def is_extreme(live: Array) -> Array:
    extreme: Array = np.logical_or(live < 0.1, live > 0.95)
    return extreme
