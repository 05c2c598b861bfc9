"""Two ways to run the lagoon ahead of itself, with no new blooms: as believed, and as it is."""

import numpy as np

from pylagoon.core import state
from pylagoon.core.state import Array, Stateful
from pylagoon.worlds.lagoon.kernels import maps
from pylagoon.worlds.lagoon.learning import flows
from pylagoon.worlds.lagoon.learning.model import WorldModel, carry
from pylagoon.worlds.lagoon.rules import grid
from pylagoon.worlds.lagoon.rules.coast import Coast
from pylagoon.worlds.lagoon.rules.grid import TICKS_PER_SECOND
from pylagoon.worlds.lagoon.rules.lagoon import Habits, Lagoon
from pylagoon.worlds.lagoon.species import MOST_OF_EACH, Kind, Mode

OWN_SWIMMING_SECONDS = 6.0  # how long a nettle is expected to keep its own course


class LearnedFuture(Stateful):
    """The world model's forecast."""

    def __init__(self, coast: Coast, model: WorldModel) -> None:
        self._coast = coast
        self._model = model
        self.seconds = 0.0
        self.food = grid.blank()
        self.flow = grid.blank(2)
        self.nettles = np.zeros((MOST_OF_EACH, 2))
        self.own_swimming = np.zeros((MOST_OF_EACH, 2))
        self.nettle_count = 0

    def begin(self, lagoon: Lagoon) -> None:
        self.seconds = 0.0
        self.food[:] = lagoon.plankton.food
        self.flow[:] = flows.field(self._model.flow_weights())
        places, velocities = lagoon.nettles()
        self.nettle_count = len(places)
        self.nettles[: len(places)] = places
        for index, place in enumerate(places):
            self.own_swimming[index] = velocities[index] - self._flow_at(place)

    def advance(self, seconds: float) -> None:
        model = self._model
        self.flow[:] = flows.field(model.flow_weights(self.seconds + seconds / 2))
        carry(self.food, self.flow, self._coast.wet, model.diffusion, model.loss, seconds)
        self.own_swimming *= np.exp(-seconds / OWN_SWIMMING_SECONDS)
        for place, own in zip(self.nettles[: self.nettle_count], self.own_swimming, strict=False):
            halfway = place + seconds / 2 * self._flow_at(place)
            there = place + seconds * (self._flow_at(halfway) + own)
            if maps.value_at(self._coast.edges[Kind.NETTLE], *there) > -0.3:
                place[:] = there
        self.seconds += seconds

    def _flow_at(self, place: Array) -> Array:
        return np.array([maps.value_at(part, *place) for part in self.flow])


class ExactFuture(Stateful):
    """The real rules, played on in a copy of the whole lagoon."""

    def __init__(self, spare: Lagoon) -> None:
        self.lagoon = spare

    def begin(self, lagoon: Lagoon) -> None:
        state.restore(self.lagoon, state.state_of(lagoon))
        # A picture has a fixed list of nettles, so none may arrive.
        slots = self.lagoon.population.slots
        slots[(slots["species"] == Kind.NETTLE) & (slots["mode"] == Mode.ARRIVING)] = 0

    def advance(self, seconds: float, habits: Habits) -> None:
        for _ in range(round(seconds * TICKS_PER_SECOND)):
            self.lagoon.tick(habits, blooming=False)
