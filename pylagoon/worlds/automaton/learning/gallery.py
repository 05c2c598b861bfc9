"""The greatest hits: the most interesting moments so far, each from a different rule."""

import numpy as np

from pylagoon.core.errors import BadInput
from pylagoon.core.state import Stateful, within
from pylagoon.worlds.automaton.kernels.cells import ILL_STATE
from pylagoon.worlds.automaton.rules.grid import Grid
from pylagoon.worlds.automaton.rules.statistics import DEAD_BELOW, interest

SLOTS = 6
LEAST_INTEREST = 0.4
# Two moments are the same hit if their knobs are this few moves apart.
SAME_WITHIN = 1


class Gallery(Stateful):
    def __init__(self, grid: Grid) -> None:
        # Zero marks an empty slot.
        self.interest = np.zeros(SLOTS)
        self.ticks = np.zeros(SLOTS, np.int64)
        self.knobs = np.zeros((SLOTS, 3), np.int32)
        self.fields = np.zeros((SLOTS, *grid.fields.shape))
        self.cells = np.zeros((SLOTS, *grid.cells.shape), np.uint8)

    def consider(self, grid: Grid) -> None:
        """Keep this moment if it beats the hit that is like it, or else the weakest."""
        score = float(interest(grid.lately))
        # The means of a grid that has only just been wiped still look good.
        if score < max(LEAST_INTEREST, self.interest.min()) or grid.now.live < DEAD_BELOW:
            return
        alike = np.abs(self.knobs - grid.knobs).sum(axis=1) <= SAME_WITHIN
        alike &= self.interest > 0
        slot = alike.argmax() if alike.any() else self.interest.argmin()
        if score > self.interest[slot]:
            self.interest[slot], self.ticks[slot] = score, grid.ticks
            self.knobs[slot], self.fields[slot] = grid.knobs, grid.fields
            self.cells[slot] = grid.cells

    def restore(self, slot: int, grid: Grid) -> None:
        if not self.interest[slot]:
            raise BadInput(f"Slot {slot} of the gallery is still empty.")
        grid.knobs[:] = grid.allowed(self.knobs[slot])
        grid.fields[:] = self.fields[slot]
        grid.replace(self.cells[slot])

    def is_sound(self) -> bool:
        return within(self.cells, ILL_STATE + 1)
