"""A picture of the lagoon over the next seconds, for rays to swim in without touching it."""

import numpy as np

from pylagoon.core.state import Array, Stateful
from pylagoon.worlds.lagoon.kernels import practice
from pylagoon.worlds.lagoon.rules import grid
from pylagoon.worlds.lagoon.rules.coast import Coast
from pylagoon.worlds.lagoon.rules.lagoon import Habits, Lagoon
from pylagoon.worlds.lagoon.rules.plankton import smell
from pylagoon.worlds.lagoon.rules.population import BODIES
from pylagoon.worlds.lagoon.species import MOST_OF_EACH, RAY_COUNT

PATH_POINTS = 25


class Picture(Stateful):
    """Frozen, it is one still. As a forecast, it is a still for each equal part of `seconds`."""

    def __init__(self, coast: Coast, most_stills: int = 1) -> None:
        self._coast = coast
        self.seconds = 0.0
        self.stills = 1
        self.food = grid.blank(most_stills)
        self.scent = grid.blank(most_stills)
        self.trails = grid.blank(most_stills, RAY_COUNT)
        self.flow = grid.blank(2)
        self.rain = 0.0
        # At the start of each still, and at the end of the last.
        self.nettles = np.zeros((most_stills + 1, MOST_OF_EACH, 2))
        self.nettle_count = 0

    def freeze(self, lagoon: Lagoon, seconds: float) -> None:
        """Copy the lagoon as it is. The plankton will stay still, while nettles coast."""
        self.seconds = seconds
        self.stills = 1
        self.food[0] = lagoon.plankton.food
        self.scent[0] = lagoon.plankton.scent
        self.trails[0] = lagoon.plankton.trails
        self.flow[:] = lagoon.water.flow
        self.rain = lagoon.water.rain
        places, velocities = lagoon.nettles()
        self.nettle_count = len(places)
        self.nettles[:2, : len(places)] = places, places + seconds * velocities

    def paint(self, still: int, food: Array, nettles_after: Array) -> None:
        """Make `still` the last one so far."""
        self.stills = still + 1
        self.food[still] = food
        smell(self._coast, food, self.scent[still], self.trails[still])
        self.nettles[still + 1, : self.nettle_count] = nettles_after

    def imagine(self, starts: Array, habits: Habits) -> tuple[Array, Array]:
        """Swim from each start, with a row of weights for each. Returns score terms and paths."""
        terms = np.empty((len(starts), len(practice.TERMS)))
        paths = np.empty((len(starts), PATH_POINTS, 2), np.float32)
        practice.imagine(
            starts,
            habits.weights,
            habits.keen,
            BODIES,
            self._coast.edges,
            self.food[: self.stills],
            self.scent,
            self.trails,
            self.flow,
            self.nettles[: self.stills + 1],
            self.nettle_count,
            self.rain,
            round(self.seconds * practice.STEPS_PER_SECOND),
            terms,
            paths,
        )
        return terms, paths

    def race(self, starts: Array, habits: Habits) -> Array:
        """What each start eats with its species' habit and untrained, given the same noise."""
        weights = np.zeros((len(starts), 2, *habits.weights.shape[1:]))
        weights[:, 0] = habits.weights[starts["species"]]
        pairs = Habits(habits.keen, weights.reshape(-1, *habits.weights.shape[1:]))
        terms, _ = self.imagine(starts.repeat(2), pairs)
        return terms[:, practice.TERMS.index("eaten")].reshape(-1, 2)

    def is_sound(self) -> bool:
        counts = 0 < self.stills <= len(self.food) and 0 <= self.nettle_count <= MOST_OF_EACH
        return counts and 0 <= self.seconds <= 60
