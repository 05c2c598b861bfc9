"""What every model of the automaton offers, and the score of its predictions."""

from abc import ABC, abstractmethod

import numpy as np

from pylagoon.core.state import Array, Stateful
from pylagoon.worlds.automaton.learning.boredom import Boredom
from pylagoon.worlds.automaton.rules.grid import Grid
from pylagoon.worlds.automaton.rules.statistics import COLUMNS

# Live, changed, edges and variance: the first four statistics, whose change a model predicts.
PREDICTED = 4
# A situation is a row: the `Statistics` to judge it by, then the four at its last tick, then
# whatever else its model needs.
LAST_TICK = slice(COLUMNS, COLUMNS + PREDICTED)


class Model(Stateful, ABC):
    @abstractmethod
    def situation(self, grid: Grid, boredom: Boredom) -> Array:
        """The grid as it is now."""

    @abstractmethod
    def imagine(self, situations: Array, knobs: Array, steps: Array) -> Array:
        """The situations at the next decision, if the knobs turn by `steps` to `knobs`."""

    @abstractmethod
    def learn(self, situation: Array, knobs: Array, steps: Array, grid: Grid) -> None:
        """Learn from a move that has led to `grid`."""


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
