"""A batch of maps that step together. Training, checks, stories and the page all use this one."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import asdict
from numpy.typing import ArrayLike

from pylagoon.core.errors import BadInput, unknown
from pylagoon.core.schema import parse
from pylagoon.core.state import Array, Stateful, is_finite, record_dtype, within
from pylagoon.worlds.survival.kernels import engine
from pylagoon.worlds.survival.rules import names
from pylagoon.worlds.survival.rules.names import ACTIONS, PROFILES, SIDE, VIEW
from pylagoon.worlds.survival.settings import Settings

_RECORDS = {name: record_dtype(blank) for name, blank in engine.blank_records().items()}
# Cython refuses these if they differ from its structs.
_RECORDS["animal"] = np.dtype([("kind", np.int32), ("x", np.int16), ("y", np.int16)])
_RECORDS["memory"] = np.dtype([("x", np.int16), ("y", np.int16), ("until", np.int32)])
# Memories and frames hold ticks in 32 bits, with room for a memory's lifetime.
MOST_TICKS = 2**30
_STOCK_PLACES = len(names.STOCKS) * SIDE * SIDE
_COUNTS = ("age", "berries", "meat", "wood", "stone", "store", "stored_meat", "events")


class Worlds(Stateful):
    """One map for each seed, with `agents` agents on each. Nothing restarts by itself.

    Actions, rewards and observations have a row for each agent, map after map. The arrays that
    methods return are the caller's to keep. On an `endless` map, time goes on with nobody alive,
    and one life can follow another.
    """

    def __init__(
        self,
        settings: Settings,
        seeds: Sequence[int],
        agents: int = 1,
        predators: str | None = None,
        *,
        endless: bool = False,
    ) -> None:
        count = len(seeds)
        if count < 1 or not 1 <= agents <= names.MOST_AGENTS:
            raise BadInput(f"A batch needs a seed, and from 1 to {names.MOST_AGENTS} agents a map.")
        self._rules = np.zeros(1, _RECORDS["rules"])
        self.retune(settings)
        animals = names.WOLF_SLOTS + settings.rabbits + settings.deer
        memories = (count, agents, len(names.MEMORIES), settings.memory_places)
        self.headers = np.zeros(count, _RECORDS["header"])
        self.headers["endless"] = endless
        self.planes = np.zeros((count, len(names.PLANES), SIDE, SIDE), np.uint8)
        # What a tick needs to know of the planes, as bits.
        self.rows = np.zeros((count, engine.SIZES["marks"], SIDE), np.uint64)
        # In a tick, an agent takes from one stock at most.
        takings = _STOCK_PLACES if endless else min(agents * settings.episode_ticks, _STOCK_PLACES)
        self.regrowing = np.zeros((count, takings), np.int16)
        self.animals = np.zeros((count, animals), _RECORDS["animal"])
        self.agents = np.zeros((count, agents), _RECORDS["agent"])
        self.memories = np.zeros(memories, _RECORDS["memory"])
        # On how many days of each life each event has happened.
        self.days = np.zeros((count, agents, len(names.EVENTS)), np.int32)
        self._engine = engine.Engine(self._rules, self)
        for index, seed in enumerate(seeds):
            self.reset(index, seed, predators or settings.predators)

    def __len__(self) -> int:
        return len(self.headers)

    def retune(self, settings: Settings) -> None:
        # A struct that a program builds by hand has not had its ranges checked.
        settings = parse(Settings, asdict(settings), "setting")
        self._rules[0] = tuple(getattr(settings, name) for name in self._rules.dtype.names or ())
        self._packs = {profile: settings.pack(profile) for profile in PROFILES}

    def reset(self, index: int, seed: int, predators: str) -> None:
        """Make one map anew, and begin its agents' lives."""
        if not 0 <= seed < 2**63:
            raise BadInput(f"A map's seed must be from 0 to 2**63 - 1, not {seed}.")
        self._engine.reset(index, seed, self._set_temper(index, predators))

    def set_predators(self, index: int, predators: str) -> None:
        """Change one map's wolves in mid-life."""
        self._engine.keep_wolves(index, self._set_temper(index, predators))

    def _set_temper(self, index: int, predators: str) -> int:
        """Returns the number of wolves."""
        self._require(index)
        if predators not in PROFILES:
            raise unknown("predators", predators, PROFILES)
        pack = self._packs[predators]
        self._engine.set_temper(index, PROFILES.index(predators), pack)
        return pack.wolves

    def begin_life(self, index: int, who: int) -> None:
        """Put a newborn in an agent's home, and leave the map as it is."""
        self._require(index, who)
        self._engine.begin_life(index, who)

    def plant(self, index: int, x: int, y: int) -> None:
        """Put a full bush on a cell."""
        self._require(index)
        for plane in ("berries", "berries_limit"):
            self.plane(plane)[index, y, x] = self._rules["most_berries"][0]
        self._engine.mark_cells(index)

    def skip_to(self, index: int, tick: int) -> None:
        """Move a new map's clock on, and its agents' ages with it."""
        self._require(index)
        if not 0 <= tick < MOST_TICKS:
            raise BadInput(f"A tick must be from 0 to {MOST_TICKS - 1}, not {tick}.")
        season = tick // (self._rules["day_ticks"][0] * self._rules["season_days"][0])
        self.headers["tick"][index] = self.agents["age"][index] = tick
        self.headers["season"][index] = season % len(names.SEASONS)

    def _require(self, index: int, who: int = 0) -> None:
        if not (0 <= index < len(self) and 0 <= who < self.agents.shape[1]):
            raise BadInput(f"There is no agent {who} on a map {index}.")

    def step(self, actions: ArrayLike) -> Array:
        """Take a tick, and return the rewards. A life that is over earns 0."""
        chosen = np.asarray(actions)
        if chosen.size != self.agents.size or chosen.dtype.kind not in "iu":
            raise BadInput(f"Give {self.agents.size} whole numbers, an action for each agent.")
        if chosen.min() < 0 or chosen.max() >= len(ACTIONS):
            raise BadInput(f"An action is a number from 0 to {len(ACTIONS) - 1}.")
        self._engine.step(np.array(chosen, np.int32, order="C").reshape(self.agents.shape))
        return self.agents["reward"].flatten()

    @property
    def fates(self) -> Array:
        """Each agent's place in `names.FATES`: living, out of time, or a cause of death."""
        return self.agents["fate"].flatten()

    def finished(self) -> list[int]:
        """The maps on which nobody lives."""
        return self._engine.finished()

    def masks(self, index: int | None = None) -> Array:
        """Which actions are allowed, on every map or on one."""
        first, out = self._blank(index, len(ACTIONS), np.uint8)
        self._engine.masks(first, out)
        return out.reshape(-1, len(ACTIONS)).view(np.bool_)

    def compact(self, index: int | None = None) -> Array:
        """The compact observation, on every map or on one. `names.COMPACT` names its columns."""
        first, out = self._blank(index, len(names.COMPACT), np.float32)
        self._engine.compact(first, out)
        return out.reshape(-1, len(names.COMPACT))

    def full(self) -> dict[str, Array]:
        widths = (len(names.GRID) * VIEW * VIEW, len(names.SELF), len(names.MEMORY))
        grids, selves, memories = (self._blank(None, width, np.float32)[1] for width in widths)
        self._engine.full(grids, selves, memories)
        return {
            "local_grid": grids.reshape(-1, len(names.GRID), VIEW, VIEW),
            "self_features": selves.reshape(-1, len(names.SELF)),
            "memory_features": memories.reshape(-1, len(names.MEMORY)),
            "action_mask": self.masks(),
        }

    def _blank(self, index: int | None, width: int, dtype: type) -> tuple[int, Array]:
        """The first map to observe, and an array to fill."""
        if index is None:
            return 0, np.empty((*self.agents.shape, width), dtype)
        self._require(index)
        return index, np.empty((1, self.agents.shape[1], width), dtype)

    def is_barren(self, index: int) -> bool:
        """Whether a hard winter hides this map's berries and prey."""
        self._require(index)
        return self._engine.is_barren(index)

    def plane(self, name: str) -> Array:
        """A live view of one of `names.PLANES`, by map, y and x. It is for reading."""
        return self.planes[:, names.PLANES.index(name)]

    def is_sound(self) -> bool:
        placed = (self.animals, self.agents, self.memories)
        return (
            all(within(things[axis], SIDE) for things in placed for axis in "xy")
            and all(within(self.agents[f"home_{axis}"], SIDE) for axis in "xy")
            and within(self.agents["fate"], len(names.FATES))
            and within(self.agents["action"], len(ACTIONS) + 1)
            and within(self.animals["kind"], len(names.ANIMALS))
            and within(self.plane("terrain"), len(names.TERRAINS))
            and within(self.plane("soil"), len(names.SOILS))
            and within(self.regrowing, _STOCK_PLACES)
            and within(self.headers["regrowing"], self.regrowing.shape[1] + 1)
            and within(self.headers["tick"], MOST_TICKS)
            and all(within(self.agents[name], 2**31) for name in _COUNTS)
            and within(self.headers["season"], len(names.SEASONS))
            and within(self.headers["predators"], len(PROFILES))
            and is_finite(self)
        )
