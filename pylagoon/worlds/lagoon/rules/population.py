"""The rays and jellies: fixed slots with stable ids, and how creatures come and go."""

import math

import numpy as np

from pylagoon.core.errors import BadInput
from pylagoon.core.state import Array, Stateful
from pylagoon.core.streams import Stream
from pylagoon.worlds.lagoon.kernels import life, maps
from pylagoon.worlds.lagoon.rules.coast import Coast
from pylagoon.worlds.lagoon.rules.grid import HEIGHT, WIDTH
from pylagoon.worlds.lagoon.species import MOST_OF_EACH, SPECIES, Mode

BODIES = np.array([tuple(getattr(s, f) for f in life.BODY.names or ()) for s in SPECIES], life.BODY)
UNTRAINED_PACE = 0.65
FRIGHT_SECONDS = 1.5
LEAD_SECONDS = 2.0
OFFSTAGE = 1.3  # how far beyond the frame a creature is out of sight


class Population(Stateful):
    def __init__(self, seed: int, coast: Coast) -> None:
        self._seed = seed
        self._coast = coast
        self.slots = np.zeros(life.SLOT_COUNT, life.CREATURE)
        self.last_id = 0
        for kind, species in enumerate(SPECIES):
            for _ in range(species.start):
                creature, stream = self._create(kind, Mode.SWIMMING)
                creature["x"], creature["y"] = coast.places(kind, 1, stream)[0]
                creature["presence"] = 1

    def of(self, kind: int) -> Array:
        """The slots of a species' creatures, but for those on their way out."""
        modes = self.slots["mode"]
        staying = (modes != Mode.EMPTY) & (modes != Mode.LEAVING)
        return np.flatnonzero(staying & (self.slots["species"] == kind))

    def slot_of(self, creature_id: int) -> int | None:
        found = np.flatnonzero((self.slots["id"] == creature_id) & (self.slots["mode"] != 0))
        return int(found[0]) if found.size else None

    def add(self, kind: int) -> None:
        """A new creature swims in from beyond the frame."""
        creature, stream = self._create(kind, Mode.ARRIVING)
        gates = self._coast.gates(kind)
        gate = gates[stream.below(1, len(gates))[0]]
        start = _offstage(*gate)
        creature["x"], creature["y"] = start
        creature["goal_x"], creature["goal_y"] = gate
        creature["hx"], creature["hy"] = (gate - start) / math.dist(gate, start)

    def place(self, kind: int, x: float, y: float) -> None:
        """A new creature fades in at (x, y), if that is its kind of water."""
        if maps.value_at(self._coast.edges[kind], x, y) < 0.03:
            raise BadInput(self._why_unsuitable(kind, x, y))
        creature, _ = self._create(kind, Mode.SWIMMING)
        creature["x"], creature["y"] = x, y

    def remove(self, kind: int) -> None:
        """The newest of a species swims out by the nearest way."""
        slots = self.of(kind)
        if not slots.size:
            raise BadInput(f"There is no {SPECIES[kind].label.lower()} to remove.")
        creature = self.slots[slots[np.argmax(self.slots["id"][slots])]]
        gates = self._coast.gates(kind)
        nearest = np.argmin(np.hypot(*(gates - (creature["x"], creature["y"])).T))
        creature["goal_x"], creature["goal_y"] = _offstage(*gates[nearest])
        creature["mode"] = Mode.LEAVING
        creature["clock"] = creature["stung"] = creature["grazing"] = 0

    def startle(self, slot: int) -> None:
        self.slots[slot]["fright"] = FRIGHT_SECONDS

    def lead(self, slot: int, x: float, y: float) -> None:
        creature = self.slots[slot]
        if creature["mode"] in (Mode.SWIMMING, Mode.RESTING):
            creature["goal_x"], creature["goal_y"], creature["led"] = x, y, LEAD_SECONDS

    def _create(self, kind: int, mode: Mode) -> tuple[np.void, Stream]:
        species = SPECIES[kind]
        if len(self.of(kind)) >= MOST_OF_EACH:
            raise BadInput(f"The lagoon holds at most {MOST_OF_EACH} of each species.")
        # With no slot empty, one that is leaving goes at once.
        modes = self.slots["mode"]
        slot = np.argmax(2 * (modes == Mode.EMPTY) + (modes == Mode.LEAVING))
        self.slots[slot] = 0
        creature = self.slots[slot]
        self.last_id += 1
        stream = Stream(self._seed, "creature", self.last_id)
        heading, pulse, restlessness = stream.uniform(3)
        creature["id"], creature["species"], creature["mode"] = self.last_id, kind, mode
        creature["stream"] = stream.seeds(1)[0]
        creature["hx"], creature["hy"] = math.cos(math.tau * heading), math.sin(math.tau * heading)
        creature["speed"] = UNTRAINED_PACE * species.top_speed
        creature["pulse"], creature["until"] = pulse, 5 + 25 * restlessness
        creature["since_somersault"] = 40
        return creature, stream

    def _why_unsuitable(self, kind: int, x: float, y: float) -> str:
        species = SPECIES[kind]
        name = f"{species.label}s".replace("jellys", "jellies")
        depth = maps.value_at(self._coast.depth, x, y)
        if depth <= 0:
            return f"That is dry land. {name} need water at least {species.shallowest} m deep."
        if depth < species.shallowest + 0.05:
            return f"Too shallow. {name} need water at least {species.shallowest} m deep."
        if depth > species.deepest - 0.05:
            return f"Too deep. {name} keep to water under {species.deepest} m deep."
        return f"Too near the edge of the lagoon. {name} need more room."


def _offstage(x: float, y: float) -> Array:
    """The nearest place that is out of sight."""
    ways = np.array([(-OFFSTAGE, y), (WIDTH + OFFSTAGE, y), (x, -OFFSTAGE), (x, HEIGHT + OFFSTAGE)])
    nearest: Array = ways[np.argmin(np.hypot(*(ways - (x, y)).T))]
    return nearest
