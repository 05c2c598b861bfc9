"""The live lagoon with some of its rays steered from outside, for Gymnasium and PettingZoo."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import Space, spaces

from pylagoon.core.state import Array
from pylagoon.envs.batch import heeded_settings
from pylagoon.envs.pictures.lagoon import picture
from pylagoon.worlds.lagoon.kernels.practice import TERMS
from pylagoon.worlds.lagoon.learning.habits import CLASSIC, KEEN
from pylagoon.worlds.lagoon.learning.trainer import score_weights
from pylagoon.worlds.lagoon.rules.grid import TICKS_PER_SECOND
from pylagoon.worlds.lagoon.rules.lagoon import UNTRAINED, Lagoon, Reins
from pylagoon.worlds.lagoon.settings import Settings
from pylagoon.worlds.lagoon.species import RAYS

SETTINGS = (
    *("preset", "weather", "fish", "habit"),
    *("food_reward", "sting_cost", "effort_cost", "edge_cost"),
)
STEPS_PER_SECOND = 10
# Most senses stay near 1. Those of a nettle in the way reach about 50.
SENSE_LIMIT = 100
# Every ray's name, in the order of the lagoon's first slots.
RAY_NAMES = [f"{ray.name}_{number}" for ray in RAYS for number in range(ray.start)]


def lagoon_settings(given: Mapping[str, Any]) -> Settings:
    settings: Settings = heeded_settings("lagoon", given, SETTINGS)
    return settings


def ray_senses(settings: Settings) -> Space[Any]:
    return spaces.Box(-SENSE_LIMIT, SENSE_LIMIT, (_sense_count(settings),))


def ray_actions() -> Space[Any]:
    """A turn to the left and a throttle. Zeros are what an untrained ray does."""
    return spaces.Box(-1, 1, (2,))


def _sense_count(settings: Settings) -> int:
    return len((KEEN if settings.habit == "keen" else CLASSIC).senses)


class SteeredLagoon:
    """Steers the rays in `slots`, and leaves the rest untrained. Arrays have a row for each."""

    def __init__(self, settings: Settings, seed: int, slots: slice) -> None:
        self.lagoon = Lagoon(seed, settings.weather, settings.fish)
        self._slots = slots
        self._habits = UNTRAINED._replace(keen=settings.habit == "keen")
        # Rays in earlier slots keep orders of zero, which is to be untrained.
        self._reins = Reins(np.zeros((slots.stop, 2)), np.zeros((slots.stop, len(TERMS))))
        self._weights = score_weights(settings)
        self._sense_count = _sense_count(settings)
        # A ray senses as it swims, so the first observation takes a tick.
        self.lagoon.tick(self._habits)

    def step(self, actions: Array) -> Array:
        """Returns the rewards, which are the scores of the lagoon's own practice."""
        self._reins.orders[self._slots] = actions
        self._reins.terms.fill(0)
        for _ in range(TICKS_PER_SECOND // STEPS_PER_SECOND):
            self.lagoon.tick(self._habits, self._reins)
        rewards: Array = self.terms() @ self._weights
        return rewards

    def terms(self) -> Array:
        """What the last step's rewards were made of, in the order of `TERMS`."""
        return self._reins.terms[self._slots].copy()

    def senses(self) -> Array:
        senses = self.lagoon.senses[self._slots, : self._sense_count]
        return senses.clip(-SENSE_LIMIT, SENSE_LIMIT).astype(np.float32)

    def picture(self) -> Array:
        return picture(self.lagoon, self._slots)
