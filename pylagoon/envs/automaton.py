"""The automaton for Gymnasium: the agent takes the controller's place at the knobs."""

from typing import Any, ClassVar

import numpy as np
from gymnasium import Space, spaces

from pylagoon.core.state import Array
from pylagoon.envs.batch import heeded_settings
from pylagoon.envs.inputs import WORLD_SEEDS, wants_full
from pylagoon.envs.pictures.automaton import picture
from pylagoon.envs.single import SingleEnv
from pylagoon.envs.vector import BatchedEnv
from pylagoon.worlds.automaton.kernels.cells import ILL_STATE
from pylagoon.worlds.automaton.rules.disturbances import Disturbances, prepare
from pylagoon.worlds.automaton.rules.grid import Grid
from pylagoon.worlds.automaton.rules.knobs import HIGHEST, MOVES, NAMES, TICKS_PER_MOVE
from pylagoon.worlds.automaton.rules.statistics import COLUMNS, COMPLEXITY, LIVE, interest

SETTINGS = ("preset", "size", "pattern", "symmetry", "edges", "disturbance", "goal")
# The greatest complexity. Every other feature is well within it.
FEATURE_LIMIT = 4


class AutomatonBatch:
    training_seeds: ClassVar = WORLD_SEEDS
    steps_per_second: ClassVar = 5

    def __init__(self, count: int, /, observation: str = "compact", **given: Any) -> None:
        self._is_full = wants_full(observation)
        self.settings = heeded_settings("automaton", given, SETTINGS)
        self.grids: dict[int, Grid] = {}
        self._disturbances: dict[int, Disturbances] = {}
        features = spaces.Box(-FEATURE_LIMIT, FEATURE_LIMIT, (COLUMNS + len(NAMES),))
        cells = spaces.Box(0, ILL_STATE, (self.settings.size,) * 2, np.uint8)
        full = spaces.Dict({"features": features, "cells": cells})
        self.observation_space: Space[Any] = full if self._is_full else features
        self.action_space: Space[Any] = spaces.Discrete(len(MOVES))

    def reset(self, index: int, world_seed: int) -> None:
        settings = self.settings
        wraps = settings.edges == "wrap"
        grid = Grid(world_seed, settings.size, settings.pattern, settings.symmetry, wraps)
        prepare(grid, settings.disturbance)
        self.grids[index], self._disturbances[index] = grid, Disturbances(world_seed)

    def step(self, actions: Array) -> tuple[Array, Array, Array]:
        for index, grid in self.grids.items():
            grid.turn(MOVES[actions[index]])
            for _ in range(TICKS_PER_MOVE):
                grid.tick()
                self._disturbances[index].tick(self.settings.disturbance, [grid])
        lately = self._lately()
        rewards = interest(lately) if self.settings.goal == "interest" else lately[:, COMPLEXITY]
        extinct = np.array([grid.recent[-1, LIVE] == 0 for grid in self.grids.values()])
        return rewards, extinct, np.zeros_like(extinct)

    def observe(self) -> Array | dict[str, Array]:
        features = np.hstack([self._lately(), self._knobs() / HIGHEST], dtype=np.float32)
        if not self._is_full:
            return features
        return {"features": features, "cells": np.array([g.cells for g in self.grids.values()])}

    def info(self) -> dict[str, Array]:
        return {"knobs": self._knobs()}

    def pictures(self) -> list[Array]:
        return [picture(grid.cells) for grid in self.grids.values()]

    def _lately(self) -> Array:
        return np.array([grid.lately for grid in self.grids.values()])

    def _knobs(self) -> Array:
        return np.array([grid.knobs for grid in self.grids.values()])


class AutomatonEnv(SingleEnv):
    batch_type = AutomatonBatch


class AutomatonVectorEnv(BatchedEnv):
    batch_type = AutomatonBatch
