"""The learner beside its baselines on unseen worlds, a few steps a tick, all through a run."""

import numpy as np

from pylagoon.core.state import Stateful, is_finite
from pylagoon.learn.policy import Policy
from pylagoon.worlds.survival.learning.players import BASELINES, Player, new_policy
from pylagoon.worlds.survival.learning.trial import FIGURES, Trial
from pylagoon.worlds.survival.rules.names import unseen_seeds
from pylagoon.worlds.survival.settings import Settings

ARMS = ("learner", *BASELINES)
STEPS_PER_TICK = 8


class Check(Stateful):
    """For one predator profile. The baselines play once, and the learner over and over."""

    def __init__(self, settings: Settings, predators: str, policy: Policy) -> None:
        self._policy = policy
        # A check measures the policy as it was when the check began.
        self.frozen = new_policy(settings, 0)
        self.frozen.network.weights[:] = policy.network.weights
        self.trials = [
            Trial(settings, unseen_seeds(settings.check_worlds), predators) for _ in ARMS
        ]
        self.figures = np.full((len(ARMS), len(FIGURES)), np.nan)

    def tick(self, predators: str) -> None:
        players: list[Player] = [self.frozen.act, *BASELINES.values()]
        for arm, (trial, player) in enumerate(zip(self.trials, players, strict=True)):
            if trial.is_over:
                continue
            for _ in range(STEPS_PER_TICK):
                trial.step(player)
            if trial.is_over:
                self.figures[arm] = trial.figures()
        if self.trials[0].is_over:
            self.frozen.network.weights[:] = self._policy.network.weights
            self.trials[0].restart(predators)

    def start_afresh(self, predators: str) -> None:
        self.figures[:] = np.nan
        for trial in self.trials:
            trial.restart(predators)

    def figure(self, arm: str, name: str) -> float | None:
        value = float(self.figures[ARMS.index(arm), FIGURES.index(name)])
        return None if np.isnan(value) else value

    def is_sound(self) -> bool:
        trials_are_sound = all(trial.worlds.is_sound() for trial in self.trials)
        # A figure is NaN until it has been measured.
        return trials_are_sound and is_finite(self.frozen) and not np.isinf(self.figures).any()
