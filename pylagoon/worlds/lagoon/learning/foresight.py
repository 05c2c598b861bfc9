"""Paints the picture that a generation practises in, from the chosen world model."""

import numpy as np

from pylagoon.core.state import Array, Stateful, within
from pylagoon.worlds.lagoon.learning.futures import ExactFuture, LearnedFuture
from pylagoon.worlds.lagoon.learning.model import LOOK_TICKS, WorldModel
from pylagoon.worlds.lagoon.learning.picture import Picture
from pylagoon.worlds.lagoon.rules import grid
from pylagoon.worlds.lagoon.rules.lagoon import Habits, Lagoon
from pylagoon.worlds.lagoon.species import RAY_COUNT, Mode

STILLS = 6
WORLD_MODELS = ("frozen", "learned", "exact")
FROZEN, LEARNED, EXACT = range(3)


def jellies_of(lagoon: Lagoon) -> Array:
    """Id, x and y by slot. The id is 0 unless a jelly is drifting there undisturbed."""
    slots = lagoon.population.slots
    calm = (slots["mode"] == Mode.SWIMMING) & (slots["fright"] + slots["led"] == 0)
    drifting = calm & (slots["species"] >= RAY_COUNT)
    return np.stack([slots["id"] * drifting, slots["x"], slots["y"]], axis=1)


class Foresight(Stateful):
    def __init__(self, lagoon: Lagoon, spare: Lagoon) -> None:
        self._lagoon = lagoon
        self.model = WorldModel(lagoon.coast.wet, lagoon.plankton.food, jellies_of(lagoon))
        self.learned = LearnedFuture(lagoon.coast, self.model)
        self.exact = ExactFuture(spare)
        self.picture = Picture(lagoon.coast, STILLS)
        self.source = FROZEN
        self.painted = STILLS
        # The plankton at the end of the last finished picture.
        self.outlook = grid.blank()

    @property
    def ready(self) -> bool:
        return self.painted == STILLS

    def watch(self) -> None:
        """Call after each tick of the lagoon. The model learns whether or not it is in use."""
        if self._lagoon.plankton.ticks % LOOK_TICKS == 0:
            self.model.look(self._lagoon.plankton.food, jellies_of(self._lagoon))

    def begin(self, world_model: str, seconds: float) -> None:
        self.source = WORLD_MODELS.index(world_model)
        self.picture.freeze(self._lagoon, seconds)
        self.painted = 0
        if self.source == LEARNED:
            self.learned.begin(self._lagoon)
            self.picture.flow[:] = self.learned.flow
        elif self.source == EXACT:
            self.exact.begin(self._lagoon)
        else:
            self.painted = STILLS
            self.outlook[:] = self.picture.food[0]

    def paint_next(self, habits: Habits) -> None:
        """A still shows the plankton in the middle of its time, and the nettles at the end."""
        half = self.picture.seconds / STILLS / 2
        food = self._advance(half, habits)[0].copy()
        food_after, nettles = self._advance(half, habits)
        self.picture.paint(self.painted, food, nettles)
        self.painted += 1
        if self.ready:
            self.outlook[:] = food_after

    def _advance(self, seconds: float, habits: Habits) -> tuple[Array, Array]:
        if self.source == LEARNED:
            self.learned.advance(seconds)
            return self.learned.food, self.learned.nettles[: self.picture.nettle_count]
        self.exact.advance(seconds, habits)
        return self.exact.lagoon.plankton.food, self.exact.lagoon.nettles()[0]

    def is_sound(self) -> bool:
        has_variances = bool((self.model.doubt.diagonal() >= 0).all())
        return within(self.painted, STILLS + 1) and has_variances and self.picture.is_sound()
