"""One player lives one life in each of some worlds that training never sees."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from pylagoon.core.state import Stateful
from pylagoon.core.streams import Stream
from pylagoon.learn.product import one_thread
from pylagoon.worlds.survival.learning.players import Player
from pylagoon.worlds.survival.rules.names import CAUSES, EVENTS, FATES, LIVING, SURVIVED
from pylagoon.worlds.survival.rules.worlds import Worlds
from pylagoon.worlds.survival.settings import Settings

# What a player is shown: the compact observation, unless it learned from the full one.
Observe = Callable[[Worlds], Any]


class Achievement(NamedTuple):
    event: str
    # Chance alone does most things once, so a habit must show on several days of a life.
    days: int
    label: str


ACHIEVEMENTS = {
    "drinks": Achievement("drank", 5, "Drinks"),
    "eats": Achievement("ate", 5, "Eats"),
    "sleeps_at_home": Achievement("slept_at_home", 5, "Sleeps at home"),
    "escapes_a_wolf": Achievement("escaped", 3, "Escapes a wolf"),
    "stores_food": Achievement("provided", 1, "Stores food for winter"),
    "lives_through_a_hard_winter": Achievement("wintered", 1, "Lives through a hard winter"),
}
FIGURES = ("survival_rate", "mean_ticks", "winter_store", *CAUSES, *ACHIEVEMENTS)


class Trial(Stateful):
    def __init__(self, settings: Settings, seeds: Sequence[int], predators: str) -> None:
        self._seeds = seeds
        self.worlds = Worlds(settings, seeds, predators=predators)
        self.stream = Stream(seeds[0], "trial")

    @property
    def is_over(self) -> bool:
        return LIVING not in self.worlds.fates

    def restart(self, predators: str) -> None:
        for index, seed in enumerate(self._seeds):
            self.worlds.reset(index, seed, predators)

    def step(self, player: Player, observe: Observe = Worlds.compact) -> None:
        self.worlds.step(player(observe(self.worlds), self.worlds.masks(), self.stream))

    def play(self, player: Player, observe: Observe = Worlds.compact) -> list[float]:
        with one_thread():
            while not self.is_over:
                self.step(player, observe)
        return self.figures()

    def figures(self) -> list[float]:
        """A value for each of FIGURES. Ticks and store are means; the rest are shares."""
        fates, days = self.worlds.fates, self.worlds.days
        samples = [
            fates == SURVIVED,
            self.worlds.agents["age"],
            self.worlds.agents["winter_store"],
            *(fates == FATES.index(cause) for cause in CAUSES),
            *(days[..., EVENTS.index(goal.event)] >= goal.days for goal in ACHIEVEMENTS.values()),
        ]
        return [float(np.mean(sample)) for sample in samples]


def summary(figures: Sequence[float]) -> dict[str, Any]:
    named = dict(zip(FIGURES, figures, strict=True))
    return {
        "survival_rate": named["survival_rate"],
        "mean_ticks": named["mean_ticks"],
        "winter_store": named["winter_store"],
        "causes_of_death": {cause: named[cause] for cause in CAUSES},
        "achievements": {name: named[name] for name in ACHIEVEMENTS},
    }
