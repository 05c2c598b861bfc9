"""What every model of the automaton offers, and the score of its predictions."""

from abc import ABC, abstractmethod

import numpy as np

from pylagoon.core.state import Array, Stateful
from pylagoon.learn.mlp import Mlp
from pylagoon.worlds.automaton.learning.boredom import Boredom
from pylagoon.worlds.automaton.rules.grid import RECENT_TICKS, Grid
from pylagoon.worlds.automaton.rules.statistics import CHANGED, COLUMNS, LIVE, interest

# Live, changed, edges and variance: the first four statistics, whose change a model predicts.
PREDICTED = 4
# A situation is a row: the `readings` to judge it by, then the four at its last tick, then
# whatever else its model needs.
INTEREST, SWING, READINGS = range(COLUMNS, COLUMNS + 3)
LAST_TICK = slice(READINGS, READINGS + PREDICTED)
# In a saved run. Far beyond what learning gives, and yet too small to overflow a lookahead.
LARGEST_WEIGHT = 1e4


def readings(grid: Grid) -> Array:
    """Each recent tick's `Statistics`, its interest, and how far the pulse had swung."""
    recent = grid.recent
    shares = recent[:, LIVE : CHANGED + 1]
    swings = np.abs(shares - shares.sum(axis=0) / RECENT_TICKS)
    rows = np.empty((RECENT_TICKS, READINGS))
    rows[:, :COLUMNS] = recent
    rows[:, INTEREST] = interest(recent)
    rows[:, SWING] = swings[:, LIVE] + swings[:, CHANGED]
    return rows


class Model(Stateful, ABC):
    network: Mlp

    @abstractmethod
    def situation(self, grid: Grid, boredom: Boredom) -> Array:
        """The grid as it is now."""

    @abstractmethod
    def imagine(self, situations: Array, knobs: Array, steps: Array) -> Array:
        """The situations at the next decision, if the knobs turn by `steps` to `knobs`."""

    @abstractmethod
    def learn(self, situation: Array, knobs: Array, steps: Array, grid: Grid) -> None:
        """Learn from a move that has led to `grid`."""

    def is_sound(self) -> bool:
        return bool(np.abs(self.network.weights).max() <= LARGEST_WEIGHT)


class Accuracy(Stateful):
    """The model's squared error and that of "nothing changes", taken before it learns."""

    MEMORY = 0.95

    def __init__(self) -> None:
        self.checks = 0
        self.predicted = np.zeros(PREDICTED)
        self.actual = np.zeros(PREDICTED)
        self.totals = np.zeros(2)
        self.recent = np.zeros(2)

    def check(self, before: Array, predicted: Array, actual: Array) -> None:
        self.checks += 1
        self.predicted[:] = predicted
        self.actual[:] = actual
        errors = np.array([predicted - actual, before - actual])
        squared = (errors * errors).sum(axis=1)
        self.totals += squared
        self.recent += max(1 - self.MEMORY, 1 / self.checks) * (squared - self.recent)
