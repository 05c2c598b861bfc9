"""Plankton: where it blooms, how it drifts and fades, and how it smells."""

import math

import numpy as np

from pylagoon.core.state import Array, Stateful
from pylagoon.core.streams import Stream
from pylagoon.worlds.lagoon.kernels import maps
from pylagoon.worlds.lagoon.rules import grid
from pylagoon.worlds.lagoon.rules.coast import Coast
from pylagoon.worlds.lagoon.rules.grid import DT, TICKS_PER_SECOND
from pylagoon.worlds.lagoon.rules.water import Water
from pylagoon.worlds.lagoon.species import RAY_COUNT

DIFFUSION = 0.02
DECAY = math.log(2) / 60
FIRST_BLOOMS = 3
SHALLOW_SHARE = 0.4
SHALLOWS = (0.5, 2.2)
SCENTS_PER_SECOND = 4
SCENT_BLUR = 0.8
TRAIL_FADE = 20.0

# Radius and peak.
BLOOM = (1.0, 0.7)
RAIN_BLOOM = (0.7, 0.45)
TAP = (0.8, 0.9)
BLOOM_SECONDS = 8.0
RAIN_BLOOM_SECONDS = 2.0

_SCENT_TAPS = np.exp(-((np.arange(-9, 10) * maps.CELL / SCENT_BLUR) ** 2)).astype(np.float32)
_SCENT_TAPS /= _SCENT_TAPS.sum()


def smell(coast: Coast, food: Array, scent: Array, trails: Array | None) -> None:
    """Fill in the scent of `food`, and the far scent that spreads through each ray's own water."""
    maps.blur(food, _SCENT_TAPS, scent)
    if trails is not None:
        for water, trail in zip(coast.ray_waters, trails, strict=True):
            maps.spread(scent, water, TRAIL_FADE, trail)


class Plankton(Stateful):
    def __init__(self, seed: int, coast: Coast) -> None:
        self._coast = coast
        low, high = SHALLOWS
        self._shallows = grid.centres((coast.depth >= low) & (coast.depth <= high))
        self._deeps = grid.centres(coast.depth > high)
        self.stream = Stream(seed, "blooms")
        self.ticks = 0
        self.ripeness = 0.0  # a bloom comes when this reaches 1
        self.blooms = 0
        self.food = grid.blank()
        self.scent = grid.blank()
        self.trails = grid.blank(RAY_COUNT)
        for _ in range(FIRST_BLOOMS):
            self._bloom_somewhere(*BLOOM)
        smell(coast, self.food, self.scent, self.trails)

    def tick(self, water: Water, *, blooming: bool, trailing: bool) -> None:
        """The far scent is renewed only while `trailing`, since only keen rays smell it."""
        self.ticks += 1
        if blooming:
            raining = water.rain > 0.5
            self.ripeness += DT / (RAIN_BLOOM_SECONDS if raining else BLOOM_SECONDS)
            if self.ripeness >= 1:
                self.ripeness -= 1
                self._bloom_somewhere(*(RAIN_BLOOM if raining else BLOOM))
        maps.carry(self.food, water.flow, self._coast.wet, DIFFUSION, DECAY, DT, 1)
        if self.ticks * SCENTS_PER_SECOND % TICKS_PER_SECOND < SCENTS_PER_SECOND:
            smell(self._coast, self.food, self.scent, self.trails if trailing else None)

    def feed(self, x: float, y: float) -> None:
        if maps.value_at(self._coast.depth, x, y) > 0:
            self._bloom(x, y, *TAP)

    def _bloom_somewhere(self, radius: float, peak: float) -> None:
        zone, spot = self.stream.uniform(2)
        places = self._shallows if zone < SHALLOW_SHARE else self._deeps
        x, y = places[int(spot * len(places))]
        self._bloom(x, y, radius, peak)

    def _bloom(self, x: float, y: float, radius: float, peak: float) -> None:
        self.blooms += 1
        added = peak * grid.hump(x, y, radius) * self._coast.wet
        np.minimum(self.food + added, 1, out=self.food)
