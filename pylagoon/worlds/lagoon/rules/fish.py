"""The schools of fish, which compete with the rays for plankton."""

import math

import numpy as np

from pylagoon.core.state import Array, Stateful
from pylagoon.core.streams import Stream
from pylagoon.worlds.lagoon.kernels import shoal
from pylagoon.worlds.lagoon.rules import grid
from pylagoon.worlds.lagoon.rules.coast import Coast
from pylagoon.worlds.lagoon.rules.grid import DT
from pylagoon.worlds.lagoon.rules.plankton import Plankton
from pylagoon.worlds.lagoon.species import SCHOOL_SIZE

POINTER_SECONDS = 0.4


class Schools(Stateful):
    def __init__(self, seed: int, coast: Coast, count: int) -> None:
        self._edge = coast.fish_edge
        self._next_in_cell = np.zeros(count, np.int32)
        self.stream = Stream(seed, "fish")
        self.pointer = np.zeros(3)
        self.fish = np.zeros(count, shoal.FISH)
        open_water = grid.centres(coast.fish_edge > 1)
        for first in range(0, count, SCHOOL_SIZE):
            school = self.fish[first : first + SCHOOL_SIZE]
            spot, heading = self.stream.uniform(2)
            scatter = self.stream.uniform((len(school), 2), -0.45, 0.45)
            school["x"], school["y"] = (open_water[int(spot * len(open_water))] + scatter).T
            school["vx"] = 0.6 * math.cos(math.tau * heading)
            school["vy"] = 0.6 * math.sin(math.tau * heading)

    def scare(self, x: float, y: float) -> None:
        self.pointer[:] = x, y, POINTER_SECONDS

    def tick(self, creatures: Array, plankton: Plankton, flow: Array) -> None:
        if not self.fish.size:
            return
        shoal.school(
            self.fish,
            self._next_in_cell,
            creatures,
            self.pointer,
            self._edge,
            plankton.food,
            plankton.scent,
            flow,
            self.stream.state,
            DT,
        )
        if self.pointer[2] > 0:
            self.pointer[2] -= DT
