"""The lagoon for Gymnasium: one ray forages among untrained ones."""

from typing import Any, ClassVar

import numpy as np

from pylagoon.core.errors import unknown
from pylagoon.core.state import Array
from pylagoon.envs import steering
from pylagoon.envs.inputs import WORLD_SEEDS
from pylagoon.envs.single import SingleEnv
from pylagoon.envs.steering import RAY_NAMES, SteeredLagoon
from pylagoon.envs.vector import BatchedEnv
from pylagoon.worlds.lagoon.kernels.practice import TERMS
from pylagoon.worlds.lagoon.species import RAYS


class LagoonBatch:
    training_seeds: ClassVar = WORLD_SEEDS
    steps_per_second: ClassVar = steering.STEPS_PER_SECOND

    def __init__(self, count: int, /, species: str = "manta", **given: Any) -> None:
        if f"{species}_0" not in RAY_NAMES:
            raise unknown("species", species, (ray.name for ray in RAYS))
        slot = RAY_NAMES.index(f"{species}_0")
        self._slots = slice(slot, slot + 1)
        self.settings = steering.lagoon_settings(given)
        self.lagoons: dict[int, SteeredLagoon] = {}
        self.observation_space = steering.ray_senses(self.settings)
        self.action_space = steering.ray_actions()

    def reset(self, index: int, world_seed: int) -> None:
        self.lagoons[index] = SteeredLagoon(self.settings, world_seed, self._slots)

    def step(self, actions: Array) -> tuple[Array, Array, Array]:
        rewards = [lagoon.step(actions[index]) for index, lagoon in self.lagoons.items()]
        terminated, truncated = np.zeros((2, len(rewards)), np.bool_)
        return np.concatenate(rewards), terminated, truncated

    def observe(self) -> Array:
        return np.concatenate([lagoon.senses() for lagoon in self.lagoons.values()])

    def info(self) -> dict[str, Array]:
        terms = np.concatenate([lagoon.terms() for lagoon in self.lagoons.values()])
        return dict(zip(TERMS, terms.T, strict=True))

    def pictures(self) -> list[Array]:
        return [lagoon.picture() for lagoon in self.lagoons.values()]


class LagoonEnv(SingleEnv):
    batch_type = LagoonBatch


class LagoonVectorEnv(BatchedEnv):
    batch_type = LagoonBatch
