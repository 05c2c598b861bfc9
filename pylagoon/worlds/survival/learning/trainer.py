"""PPO on many unseen maps, a small piece at a time, with a curriculum of wolves."""

import numpy as np

from pylagoon.core.state import Array, Stateful, within
from pylagoon.core.streams import Stream
from pylagoon.learn.ppo import Ppo
from pylagoon.learn.product import one_thread
from pylagoon.worlds.survival.learning.players import new_policy
from pylagoon.worlds.survival.rules import names
from pylagoon.worlds.survival.rules.names import LIVING, PROFILES, SURVIVED
from pylagoon.worlds.survival.rules.worlds import Worlds
from pylagoon.worlds.survival.settings import Settings

# The next profile comes once enough of a class of lives has survived the present one.
CLASS_SIZE = 200
# One map in so many keeps an easier profile, so that those are not forgotten.
REVISION = 4
LATE_AUTUMN = (2.6, 2.98)  # in seasons
HOME_NEARNESS = names.COMPACT.index("home_nearness")
STORE = names.COMPACT.index("store")


class Trainer(Stateful):
    def __init__(self, seed: int, settings: Settings) -> None:
        self.settings = settings
        self.maps = Stream(seed, "maps")
        self.level = 0 if settings.curriculum else PROFILES.index(settings.predators)
        self.lives = self.survivors = 0
        self.allowance = 0
        self.retrying = np.zeros(settings.worlds, np.bool_)
        seeds = [self._next_seed() for _ in range(settings.worlds)]
        self.worlds = Worlds(settings, seeds, settings.company, self.predators)
        shape = (settings.rollout, self.worlds.agents.size, len(names.COMPACT), len(names.ACTIONS))
        self.ppo = Ppo(new_policy(settings, seed), shape, Stream(seed, "ppo"))

    @property
    def predators(self) -> str:
        """The fiercest profile in training now."""
        return PROFILES[self.level]

    @property
    def vigour(self) -> float:
        """Learning calms down as it goes, and needs no end to aim for."""
        return 1 / (1 + (self.ppo.samples / 1e6 / self.settings.settling) ** 2)

    def retune(self, settings: Settings) -> None:
        if settings.predators != self.settings.predators:
            self._move_to(PROFILES.index(settings.predators))
        self.settings = settings
        self.worlds.retune(settings)

    def tick(self) -> None:
        """Playing a sample takes about as long as studying one, so every tick is alike."""
        self.allowance += self.settings.practice
        with one_thread():
            while self.allowance > 0:
                self.allowance -= self.work()

    def work(self) -> int:
        """One step of every map, or one minibatch. Returns the samples played or studied."""
        if self.ppo.is_full:
            self.ppo.improve(self.settings, self.vigour)
            return min(self.settings.minibatch, self.ppo.size)
        self._step()
        if self.ppo.is_full:
            _, values = self.ppo.policy.judge(self.worlds.compact(), self.worlds.masks())
            self.ppo.close(values, self.settings)
        return self.worlds.agents.size

    def _step(self) -> None:
        worlds, ppo = self.worlds, self.ppo
        senses = worlds.compact()
        actions = ppo.act(senses, worlds.masks(), present=worlds.fates == LIVING)
        rewards = worlds.step(actions) + self._encouragement(senses)
        fates = worlds.fates
        unlived = np.zeros(worlds.agents.shape, np.float32)
        for index in worlds.finished():
            # The time limit comes for everyone on a map at once.
            survived = worlds.agents["fate"][index] == SURVIVED
            if survived.any():
                _, values = ppo.policy.judge(worlds.compact(index), worlds.masks(index))
                unlived[index] = values * survived
            self._restart(index, survived)
        ppo.record(rewards, fates != LIVING, unlived.ravel(), self.settings)

    def _encouragement(self, senses: Array) -> Array:
        """Early bonuses for keeping near home and for having a store. They fade to nothing.

        Without the first, the learner settles by a lake before it meets a wolf, and never finds
        out by chance that home is safe.
        """
        settings = self.settings
        left = max(1 - self.ppo.samples / 1e6 / settings.weaning, 0)
        bonus = settings.homing * senses[:, HOME_NEARNESS] + settings.hoarding * senses[:, STORE]
        return left * bonus

    def _restart(self, index: int, survived: Array) -> None:
        header = self.worlds.headers[index]
        if header["predators"] == self.level and not self.retrying[index]:
            self._grade(len(survived), int(survived.sum()))
        # Hard maps are rare, and are where most is left to learn.
        self.retrying[index] = not survived.any() and self.maps.uniform(1)[0] < self.settings.retry
        seed = int(header["seed"]) if self.retrying[index] else self._next_seed()
        self.worlds.reset(index, seed, self._predators_for(index))
        if self.settings.rehearsal and self.maps.uniform(1)[0] < self.settings.rehearsal:
            # With winter near and the store empty, storing pays at once and cannot be put off.
            season = self.settings.day_ticks * self.settings.season_days
            self.worlds.skip_to(index, int(self.maps.uniform(1, *LATE_AUTUMN)[0] * season))

    def _next_seed(self) -> int:
        return names.TRAINING_SEEDS[int(self.maps.below(1, len(names.TRAINING_SEEDS))[0])]

    def _predators_for(self, index: int) -> str:
        turn, place = divmod(index + 1, REVISION)
        revises = self.settings.curriculum and self.level > 0 and place == 0
        return PROFILES[turn % self.level] if revises else self.predators

    def _grade(self, lives: int, survivors: int) -> None:
        self.lives += lives
        self.survivors += survivors
        if self.lives >= CLASS_SIZE:
            passed = self.survivors >= self.settings.pass_mark * self.lives
            self._move_to(min(self.level + passed, PROFILES.index(self.settings.predators)))

    def _move_to(self, level: int) -> None:
        self.level = level
        self.lives = self.survivors = 0

    def is_sound(self) -> bool:
        return (
            within(self.level, len(PROFILES))
            and within(self.lives, CLASS_SIZE)
            and within(self.survivors, self.lives + 1)
            and within(-self.allowance, self.ppo.order.size + 1)
            and within(self.worlds.headers["seed"], len(names.TRAINING_SEEDS))
            # A map on which nobody lives is made anew at once, so a rollout is never empty.
            and not self.worlds.finished()
            and self.worlds.is_sound()
            and self.ppo.is_sound()
        )
