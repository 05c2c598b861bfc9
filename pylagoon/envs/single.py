"""A Gymnasium environment is a batch of one."""

from typing import Any, ClassVar

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded

from pylagoon.core.state import Array
from pylagoon.envs.batch import Batch, metadata_for
from pylagoon.envs.inputs import checked_actions, checked_render_mode, chosen_worlds, world_seed


class SingleEnv(gymnasium.Env[Any, Any]):
    batch_type: ClassVar[type[Batch]]

    def __init_subclass__(cls) -> None:
        # Gymnasium reads this from the class, before it makes an environment.
        cls.metadata = metadata_for(cls.batch_type)

    def __init__(self, render_mode: str | None = None, **settings: Any) -> None:
        self.render_mode = checked_render_mode(render_mode)
        self._batch = self.batch_type(1, **settings)
        self.observation_space = self._batch.observation_space
        self.action_space = self._batch.action_space
        self._world_seed: int | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        (chosen,) = chosen_worlds(options, 1)
        super().reset(seed=seed)
        self._world_seed = world_seed(chosen, self._batch.training_seeds, self.np_random)
        self._batch.reset(0, self._world_seed)
        return _first(self._batch.observe()), self._info()

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        self._require_reset()
        actions = checked_actions(action, self.action_space)[np.newaxis]
        reward, terminated, truncated = (column.item() for column in self._batch.step(actions))
        return _first(self._batch.observe()), reward, terminated, truncated, self._info()

    def render(self) -> Any:
        self._require_reset()
        return self._batch.pictures()[0] if self.render_mode else None

    def _require_reset(self) -> None:
        if self._world_seed is None:
            raise ResetNeeded("Call reset() first.")

    def _info(self) -> dict[str, Any]:
        return {"world_seed": self._world_seed, **_first(self._batch.info())}


def _first(rows: Array | dict[str, Array]) -> Any:
    if isinstance(rows, dict):
        return {name: column[0] for name, column in rows.items()}
    return rows[0]
