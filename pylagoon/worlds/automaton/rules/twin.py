"""The twin: a copy of the grid that meets the same disturbances with no controller."""

import numpy as np

from pylagoon.core.state import Stateful, restore, state_of
from pylagoon.worlds.automaton.rules.grid import Grid
from pylagoon.worlds.automaton.rules.statistics import interest


class Twin(Stateful):
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.revivals = 0
        self.rounds = 0
        # Since the two split: the summed interest of the steered grid, then of this one.
        self.scores = np.zeros(2)

    def split_from(self, steered: Grid) -> None:
        restore(self.grid, state_of(steered))
        self.revivals = self.rounds = 0
        self.scores[:] = 0

    def keep_score(self, steered: Grid) -> None:
        self.rounds += 1
        self.scores += interest(np.array([steered.lately, self.grid.lately]))
        self.revivals += self.grid.revive_if_extinct()
