"""The lagoon for PettingZoo: its rays compete for one supply of plankton."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import Space
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from pettingzoo import ParallelEnv

from pylagoon.core.errors import BadInput
from pylagoon.core.state import Array
from pylagoon.envs import inputs, steering
from pylagoon.envs.batch import metadata_for
from pylagoon.envs.lagoon import LagoonBatch
from pylagoon.envs.steering import RAY_NAMES, SteeredLagoon
from pylagoon.worlds.lagoon.kernels.practice import TERMS

ByRay = dict[str, Any]


class LagoonParallelEnv(ParallelEnv[str, Array, Array]):
    metadata = {"name": "pylagoon_lagoon_v0", **metadata_for(LagoonBatch)}  # noqa: RUF012

    def __init__(
        self, max_cycles: int | None, render_mode: str | None = None, **given: Any
    ) -> None:
        self.max_cycles = inputs.checked_limit("max_cycles", max_cycles)
        self.render_mode = inputs.checked_render_mode(render_mode)
        self.settings = steering.lagoon_settings(given)
        self.possible_agents = list(RAY_NAMES)
        self.agents: list[str] = []
        self.observation_spaces = {ray: steering.ray_senses(self.settings) for ray in RAY_NAMES}
        self.action_spaces = {ray: steering.ray_actions() for ray in RAY_NAMES}
        self._generator, _ = seeding.np_random()
        self._lagoon: SteeredLagoon | None = None
        self._world_seed = self._steps = 0

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[ByRay, ByRay]:
        # PettingZoo's API asks that other options be let through.
        (chosen,) = inputs.chosen_worlds({"world_seed": (options or {}).get("world_seed")}, 1)
        if seed is not None:
            self._generator, _ = seeding.np_random(seed)
        self._world_seed = inputs.world_seed(chosen, LagoonBatch.training_seeds, self._generator)
        self._lagoon = SteeredLagoon(self.settings, self._world_seed, slice(0, len(RAY_NAMES)))
        self._steps = 0
        self.agents = list(RAY_NAMES)
        return _by_ray(self._lagoon.senses()), self._infos(self._lagoon)

    def step(self, actions: Mapping[str, Array]) -> tuple[ByRay, ByRay, ByRay, ByRay, ByRay]:
        if not (self._lagoon and self.agents):
            raise ResetNeeded("No episode is under way. Call reset() first.")
        if not isinstance(actions, Mapping) or set(actions) != set(RAY_NAMES):
            raise BadInput(f"Give a dict with one action for each of: {', '.join(RAY_NAMES)}.")
        rows = [inputs.checked_actions(actions[ray], self.action_spaces[ray]) for ray in RAY_NAMES]
        rewards = self._lagoon.step(np.array(rows))
        self._steps += 1
        is_over = self._steps >= self.max_cycles
        if is_over:
            self.agents = []
        return (
            _by_ray(self._lagoon.senses()),
            _by_ray(rewards.tolist()),
            dict.fromkeys(RAY_NAMES, False),
            dict.fromkeys(RAY_NAMES, is_over),
            self._infos(self._lagoon),
        )

    def render(self) -> Array | None:
        if not self._lagoon:
            raise ResetNeeded("Call reset() first.")
        return self._lagoon.picture() if self.render_mode else None

    def _infos(self, lagoon: SteeredLagoon) -> ByRay:
        return _by_ray(
            {"world_seed": self._world_seed, **dict(zip(TERMS, terms, strict=True))}
            for terms in lagoon.terms().tolist()
        )


def _by_ray(rows: Any) -> ByRay:
    return dict(zip(RAY_NAMES, rows, strict=True))
