"""The explorer and the exploiter. They share all that is learned, and differ in temperament."""

from typing import NamedTuple

import numpy as np

from pylagoon.core.state import Array
from pylagoon.worlds.automaton.learning.model import INTEREST
from pylagoon.worlds.automaton.rules.statistics import COMPLEXITY

AGENTS = ("explorer", "exploiter")


class Tactics(NamedTuple):
    """The weights in a move's score. Each pair is for the explorer, then the exploiter."""

    novelty: tuple[float, float]
    chance: tuple[float, float]  # of a random move
    value: tuple[float, float]
    # Against a pulse of the whole grid, which washes its pattern out.
    calm: tuple[float, float]
    bored_novelty: float
    bored_chance: float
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
        value=(0.92, 0.92),
        calm=(0.0, 0.0),
        lookahead=0.46,
        extreme_cost=15.0,
        warm_up=30,
        usual_reward=0.0,
    ),
    "careful": Tactics(
        novelty=(2.8, 0.0),
        chance=(0.02, 0.0),
        bored_novelty=10.0,
        bored_chance=0.5,
        value=(0.0, 0.6),
        calm=(0.0, 0.8),
        lookahead=1.4,
        extreme_cost=0.0,
        warm_up=0,
        usual_reward=0.6,
    ),
}


def worth(situations: Array, goal: str) -> Array:
    return situations[..., INTEREST if goal == "interest" else COMPLEXITY]


def is_extreme(live: Array) -> Array:
    extreme: Array = np.logical_or(live < 0.1, live > 0.95)
    return extreme


def novelty(visits: Array, outcomes: Array, tactics: str) -> Array:
    """Careful agents want a rare bin only as far as they expect it to be interesting."""
    rarity: Array = 1 / (1 + visits)
    return rarity if tactics == "classic" else rarity**1.3 * outcomes[:, INTEREST]
