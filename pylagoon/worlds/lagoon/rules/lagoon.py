"""One lagoon: water, plankton, creatures and fish, and what a visitor can do to them."""

from typing import NamedTuple

import msgspec
import numpy as np

from pylagoon.core.state import Array, Stateful, within
from pylagoon.worlds.lagoon import commands
from pylagoon.worlds.lagoon.kernels import life
from pylagoon.worlds.lagoon.kernels.senses import SENSE_SLOTS
from pylagoon.worlds.lagoon.rules.coast import coast_of
from pylagoon.worlds.lagoon.rules.fish import Schools
from pylagoon.worlds.lagoon.rules.grid import DT
from pylagoon.worlds.lagoon.rules.plankton import Plankton
from pylagoon.worlds.lagoon.rules.population import BODIES, Population
from pylagoon.worlds.lagoon.rules.water import WEATHERS, Water
from pylagoon.worlds.lagoon.species import KINDS, MOST_OF_EACH, RAY_COUNT, SPECIES, Kind, Mode


class Habits(NamedTuple):
    """How the rays behave: which senses they have, and what each adds to turn and speed."""

    keen: bool
    weights: Array  # species, turn or speed, sense


UNTRAINED = Habits(False, np.zeros((RAY_COUNT, 2, SENSE_SLOTS)))


class Reins(NamedTuple):
    """Steering from outside, for the rays in the first slots. Both arrays have a row for each."""

    orders: Array  # a turn and a throttle, each from -1 to 1
    terms: Array  # `practice.TERMS`, which a tick adds to


NO_REINS = Reins(np.zeros((0, 2)), np.zeros((0, 0)))


class Lagoon(Stateful):
    def __init__(self, seed: int, weather: str, fish: int) -> None:
        self.coast = coast_of(seed)
        self.water = Water(seed, self.coast, weather)
        self.plankton = Plankton(seed, self.coast)
        self.population = Population(seed, self.coast)
        self.schools = Schools(seed, self.coast, fish)
        self.senses = np.zeros((life.SLOT_COUNT, SENSE_SLOTS))
        self.eaten = np.zeros(RAY_COUNT)
        self.stings = np.zeros(RAY_COUNT, np.int64)
        self._nettles = np.zeros((2, life.SLOT_COUNT, 2))

    def tick(self, habits: Habits, reins: Reins = NO_REINS, *, blooming: bool = True) -> None:
        water, plankton, creatures = self.water, self.plankton, self.population.slots
        water.tick()
        plankton.tick(water, blooming=blooming, trailing=habits.keen)
        nettle_count = life.find_nettles(creatures, self._nettles)
        life.live(
            creatures,
            habits.weights,
            habits.keen,
            BODIES,
            self.coast.edges,
            plankton.food,
            plankton.scent,
            plankton.trails,
            water.flow,
            self._nettles[0],
            nettle_count,
            water.rain,
            DT,
            self.senses,
            self.eaten,
            self.stings,
            reins.orders,
            reins.terms,
        )
        self.schools.tick(creatures, plankton, water.flow)

    def nettles(self) -> Array:
        """The places of the nettles' tentacles, and their velocities."""
        count = life.find_nettles(self.population.slots, self._nettles)
        return self._nettles[:, :count].copy()

    def apply(self, command: msgspec.Struct) -> None:
        population = self.population
        match command:
            case commands.Feed(x, y):
                self.plankton.feed(x, y)
            case commands.Stir(x, y, vx, vy):
                self.schools.scare(x, y)
                self.water.stir(x, y, vx, vy)
            case commands.Add(species):
                population.add(KINDS[species])
            case commands.Place(species, x, y):
                population.place(KINDS[species], x, y)
            case commands.Remove(species):
                population.remove(KINDS[species])
            case commands.Startle(id) if (slot := population.slot_of(id)) is not None:
                population.startle(slot)
            case commands.Lead(id, x, y) if (slot := population.slot_of(id)) is not None:
                population.lead(slot, x, y)

    def is_sound(self) -> bool:
        """Whether every number that a kernel uses as an index is in range."""
        species, modes = self.population.slots["species"], self.population.slots["mode"]
        known = within(species, len(SPECIES)) and within(modes, len(Mode))
        few_enough = len(self.population.of(Kind.NETTLE)) <= MOST_OF_EACH
        return known and few_enough and within(self.water.weather, len(WEATHERS))
