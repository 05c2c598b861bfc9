"""Boredom: how little the grid's statistics have moved over its recent ticks."""

import numpy as np

from pylagoon.core.state import Stateful
from pylagoon.worlds.automaton.rules.grid import Grid
from pylagoon.worlds.automaton.rules.knobs import TICKS_PER_MOVE
from pylagoon.worlds.automaton.rules.statistics import CHANGED, COMPLEXITY, LIVE

WATCHED = np.array([LIVE, CHANGED, COMPLEXITY])
# A statistic that ranges this far is not boring at all.
RANGES = {"classic": np.array([0.07, 0.09, 0.14]), "careful": np.array([0.5, 0.5, 2.0])}
SMOOTHING = 1 - (1 - 0.009) ** TICKS_PER_MOVE


class Boredom(Stateful):
    def __init__(self) -> None:
        self.now = 0.0
        self.smoothed = 0.0

    def watch(self, grid: Grid, tactics: str) -> None:
        watched = grid.recent[:, WATCHED]
        ranges = watched.max(axis=0) - watched.min(axis=0)
        self.now = float(np.maximum(1 - ranges / RANGES[tactics], 0).prod())
        if tactics == "classic":
            now = grid.now
            richness = 0.52 * min(now.complexity / 1.15, 1) + 0.48 * min(now.changed / 0.22, 1)
            self.now *= 1 - 0.72 * richness
        self.smoothed += SMOOTHING * (self.now - self.smoothed)

    def lift(self) -> None:
        self.now = self.smoothed = 0.0
