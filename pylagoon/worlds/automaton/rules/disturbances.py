"""What happens to the rule whether the controller likes it or not."""

import numpy as np

from pylagoon.core.state import Array, Stateful
from pylagoon.core.streams import Stream
from pylagoon.worlds.automaton.rules.grid import Grid

FIRST_SHOCK = 605
SHOCK_TICKS = 200
DRIFT_TICKS = 100
FURTHEST_DRIFT = np.array([8, 5, 5], np.int32)


class Disturbances(Stateful):
    """Has its own random stream, so every grid of a seed gets the same ones."""

    def __init__(self, seed: int) -> None:
        self.stream = Stream(seed, "disturbances")
        self.shocks = 0

    def tick(self, kind: str, grids: list[Grid]) -> None:
        ticks = grids[0].ticks
        if kind == "shocks" and ticks >= FIRST_SHOCK and (ticks - FIRST_SHOCK) % SHOCK_TICKS == 0:
            self.shock(grids)
        elif kind == "drift" and ticks % DRIFT_TICKS == 0:
            steps = 2 * self.stream.below(3, 2) - 1
            for grid in grids:
                grid.offsets[:] = np.clip(grid.offsets + steps, -FURTHEST_DRIFT, FURTHEST_DRIFT)

    def shock(self, grids: list[Grid]) -> None:
        """Add -2 to 2 to g, and 1 or 2 to each k."""
        steps: Array = np.concatenate([self.stream.below(1, 5) - 2, self.stream.below(2, 2) + 1])
        self.shocks += 1
        for grid in grids:
            grid.turn(steps)


def prepare(grid: Grid, kind: str) -> None:
    """Only drift hides offsets, and lets the knobs pass their ranges."""
    if kind == "drift":
        grid.slack[:] = FURTHEST_DRIFT
    else:
        grid.slack[:] = grid.offsets[:] = 0
        grid.knobs[:] = grid.allowed(grid.knobs)
