"""A Gymnasium vector environment that steps its whole batch in one call."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from pylagoon.core.state import Array
from pylagoon.envs.batch import Batch, metadata_for
from pylagoon.envs.inputs import (
    MOST_ENVS,
    checked_actions,
    checked_limit,
    checked_render_mode,
    checked_reset_mask,
    checked_whole,
    chosen_worlds,
    each_seed,
    world_seed,
)


class BatchedEnv(VectorEnv[Any, Array, Array]):
    """Gives the same episodes as `SyncVectorEnv` over the single environment."""

    batch_type: ClassVar[type[Batch]]

    def __init__(
        self,
        num_envs: int = 1,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        self.num_envs = checked_whole("num_envs", num_envs, 1, MOST_ENVS)
        self._most_steps = checked_limit("max_episode_steps", max_episode_steps)
        self.metadata = {**metadata_for(self.batch_type), "autoreset_mode": AutoresetMode.NEXT_STEP}
        self.render_mode = checked_render_mode(render_mode)
        self._batch = self.batch_type(self.num_envs, **settings)
        self.single_observation_space = self._batch.observation_space
        self.single_action_space = self._batch.action_space
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._generators: dict[int, np.random.Generator] = {}
        self._world_seeds = np.zeros(self.num_envs, np.int64)
        self._steps = np.zeros(self.num_envs, np.int64)
        self._ended = np.zeros(self.num_envs, np.bool_)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Any, dict[str, Any]]:
        options = dict(options or {})
        wanted = self._wanted(options.pop("reset_mask", None))
        seeds, chosen = each_seed(seed, self.num_envs), chosen_worlds(options, self.num_envs)
        super().reset(seed=seed if isinstance(seed, int) else None)
        for index in np.flatnonzero(wanted).tolist():
            if seeds[index] is not None or index not in self._generators:
                self._generators[index], _ = seeding.np_random(seeds[index])
            self._restart(index, chosen[index])
        self._ended[wanted] = False
        return self._batch.observe(), self._info()

    def step(self, actions: Array) -> tuple[Any, Array, Array, Array, dict[str, Any]]:
        self._require_reset()
        actions = checked_actions(actions, self.single_action_space, (self.num_envs,))
        rewards, terminated, truncated = self._batch.step(actions)
        self._steps += 1
        truncated |= self._steps >= self._most_steps
        # An episode that ended on the last step spends this one on its reset.
        for index in np.flatnonzero(self._ended).tolist():
            self._restart(index, None)
            rewards[index], terminated[index], truncated[index] = 0, False, False
        self._ended = terminated | truncated
        return self._batch.observe(), rewards, terminated, truncated, self._info()

    def render(self) -> tuple[Any, ...] | None:
        self._require_reset()
        return tuple(self._batch.pictures()) if self.render_mode else None

    def _require_reset(self) -> None:
        if not self._generators:
            raise ResetNeeded("Call reset() first.")

    def _wanted(self, reset_mask: Any) -> Array:
        """Which environments to reset. The first reset must be of them all."""
        if reset_mask is None:
            return np.ones(self.num_envs, np.bool_)
        self._require_reset()
        return checked_reset_mask(reset_mask, self.num_envs)

    def _restart(self, index: int, chosen: int | None) -> None:
        seed = world_seed(chosen, self._batch.training_seeds, self._generators[index])
        self._batch.reset(index, seed)
        self._world_seeds[index], self._steps[index] = seed, 0

    def _info(self) -> dict[str, Any]:
        info = {"world_seed": self._world_seeds.copy(), **self._batch.info()}
        # Gymnasium pairs each key with the environments that have it.
        return info | {f"_{name}": np.ones(self.num_envs, np.bool_) for name in info}
