"""Survival for Gymnasium: one agent, one life an episode."""

from typing import Any, ClassVar

import numpy as np
from gymnasium import Space, spaces

from pylagoon.core.state import Array, restore, state_of
from pylagoon.envs.batch import heeded_settings
from pylagoon.envs.inputs import wants_full
from pylagoon.envs.pictures.survival import picture
from pylagoon.envs.single import SingleEnv
from pylagoon.envs.vector import BatchedEnv
from pylagoon.worlds.survival.rules import names
from pylagoon.worlds.survival.rules.names import LIVING, SURVIVED
from pylagoon.worlds.survival.rules.worlds import Worlds
from pylagoon.worlds.survival.settings import Settings

# The world's own settings come first. From `practice` on they are the built-in learner's.
_FIELDS = Settings.__struct_fields__
SETTINGS = tuple(name for name in _FIELDS[: _FIELDS.index("practice")] if name != "agents")
_FATES = np.array(names.FATES, object)
# Running out of time is no end in itself: a learner should still value the state it stops in.
_IS_DEATH = ~np.isin(np.arange(len(_FATES)), (LIVING, SURVIVED))


class SurvivalBatch:
    training_seeds: ClassVar = names.TRAINING_SEEDS
    steps_per_second: ClassVar = 10

    def __init__(self, count: int, /, observation: str = "full", **given: Any) -> None:
        self._is_full = wants_full(observation)
        self.settings = heeded_settings("survival", given, SETTINGS)
        self.worlds = Worlds(self.settings, [0] * count)
        self.observation_space = _full_space() if self._is_full else _compact_space()
        self.action_space: Space[Any] = spaces.Discrete(len(names.ACTIONS))

    def __getstate__(self) -> dict[str, Any]:
        """For `copy.deepcopy`, which cannot copy a kernel's views of the arrays."""
        return {**vars(self), "worlds": state_of(self.worlds), "_count": len(self.worlds)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        worlds = Worlds(state["settings"], [0] * state.pop("_count"))
        restore(worlds, state["worlds"])
        vars(self).update(state, worlds=worlds)

    def reset(self, index: int, world_seed: int) -> None:
        self.worlds.reset(index, world_seed, self.settings.predators)

    def step(self, actions: Array) -> tuple[Array, Array, Array]:
        rewards = self.worlds.step(actions)
        fates = self.worlds.fates
        return rewards, _IS_DEATH[fates], fates == SURVIVED

    def observe(self) -> Array | dict[str, Array]:
        if not self._is_full:
            return self.worlds.compact()
        parts = self.worlds.full()
        parts["action_mask"] = parts["action_mask"].view(np.int8)
        return parts

    def info(self) -> dict[str, Array]:
        # `Discrete.sample` takes its mask as int8.
        return {"action_mask": self.worlds.masks().view(np.int8), "fate": _FATES[self.worlds.fates]}

    def pictures(self) -> list[Array]:
        seen = self.worlds.full()
        return list(map(picture, seen["local_grid"], seen["self_features"]))


def _full_space() -> Space[Any]:
    return spaces.Dict(
        {
            "local_grid": spaces.Box(0, 1, (len(names.GRID), names.VIEW, names.VIEW)),
            "self_features": spaces.Box(0, 1, (len(names.SELF),)),
            "memory_features": spaces.Box(-1, 1, (len(names.MEMORY),)),
            "action_mask": spaces.MultiBinary(len(names.ACTIONS)),
        }
    )


def _compact_space() -> Space[Any]:
    counts_wolves = np.char.startswith(names.COMPACT, "jaws")
    return spaces.Box(-1, np.where(counts_wolves, names.WOLF_SLOTS, 1).astype(np.float32))


class SurvivalEnv(SingleEnv):
    batch_type = SurvivalBatch
    _batch: SurvivalBatch

    def action_masks(self) -> Array:
        """Which actions are allowed now, under the name that sb3-contrib asks for."""
        self._require_reset()
        mask: Array = self._batch.worlds.masks()[0]
        return mask


class SurvivalVectorEnv(BatchedEnv):
    batch_type = SurvivalBatch
    _batch: SurvivalBatch

    def action_masks(self) -> Array:
        """Which actions are allowed now, with a row for each environment."""
        self._require_reset()
        return self._batch.worlds.masks()
