"""The loop that trains the habits: copy, imagine, keep, act. A generation takes 45 ticks."""

import math

import numpy as np

from pylagoon.core.state import Array, Stateful, within
from pylagoon.core.streams import Stream
from pylagoon.learn.evolution import Evolution
from pylagoon.worlds.lagoon.kernels import life, practice
from pylagoon.worlds.lagoon.learning import starts
from pylagoon.worlds.lagoon.learning.foresight import Foresight
from pylagoon.worlds.lagoon.learning.habits import CLASSIC, KEEN, Habit
from pylagoon.worlds.lagoon.learning.picture import PATH_POINTS
from pylagoon.worlds.lagoon.rules.lagoon import Habits, Lagoon
from pylagoon.worlds.lagoon.settings import MOST_SWIMS, Settings
from pylagoon.worlds.lagoon.species import RAY_COUNT

GENERATION_TICKS = 45
SHOWN_SWIMS = 16
MOST_PAIRS = MOST_SWIMS // 2


def score_weights(settings: Settings) -> Array:
    """What each of `practice.TERMS` adds to a swim's score."""
    costs = settings.sting_cost, settings.effort_cost, settings.edge_cost
    return np.array([settings.food_reward, *(-cost for cost in costs)])


class Pupils(Stateful):
    """What the three species have learned of one habit."""

    def __init__(self, habit: Habit) -> None:
        self.habit = habit
        size = len(habit.learning)
        self.species = [Evolution(size, habit.recipe, MOST_PAIRS) for _ in range(RAY_COUNT)]
        self.weights = habit.spell_out(np.zeros((RAY_COUNT, size)))

    def learn(self, scores: Array, *, tune_sigma: bool) -> None:
        for kind, evolution in enumerate(self.species):
            evolution.tell(scores[:, kind], tune_sigma=tune_sigma)
        self.weights[:] = self.habit.spell_out(np.array([each.weights for each in self.species]))


class Trainer(Stateful):
    def __init__(self, seed: int, lagoon: Lagoon, foresight: Foresight, settings: Settings) -> None:
        self._lagoon = lagoon
        self._foresight = foresight
        self.settings = settings
        self.stream = Stream(seed, "learner")
        self.forget()

    def forget(self) -> None:
        """Start again from zero."""
        self.generation = 0
        self.keen = Pupils(KEEN)
        self.classic = Pupils(CLASSIC)
        # The generation under way. It keeps the habit and size that it began with.
        self.ticks = 0
        self.practising_keen = False
        self.pairs = 0
        self.pairs_done = 0
        self.starts = np.zeros((MOST_PAIRS, RAY_COUNT), life.CREATURE)
        self.trials = np.zeros((MOST_PAIRS, RAY_COUNT, 2, len(KEEN.learning)))
        self.terms = np.zeros((MOST_PAIRS, RAY_COUNT, 2, len(practice.TERMS)))
        self.paths = np.zeros((SHOWN_SWIMS // 2, RAY_COUNT, 2, PATH_POINTS, 2), np.float32)
        # The last finished generation. A rank runs from 0 (worst) to 1, and is -1 for no swim.
        self.shown_paths = np.zeros((RAY_COUNT, SHOWN_SWIMS, PATH_POINTS, 2), np.float32)
        self.shown_ranks = np.full((RAY_COUNT, SHOWN_SWIMS), -1.0)
        self.mean_terms = np.zeros((RAY_COUNT, len(practice.TERMS)))

    @property
    def pupils(self) -> Pupils:
        """The habit that the real rays follow."""
        return self.keen if self.settings.habit == "keen" else self.classic

    @property
    def habits(self) -> Habits:
        pupils = self.pupils
        return Habits(pupils.habit.keen, pupils.weights)

    @property
    def _practising(self) -> Pupils:
        return self.keen if self.practising_keen else self.classic

    def tick(self) -> None:
        """Do this tick's even share of the generation."""
        ticks_left = GENERATION_TICKS - self.ticks
        if self.ticks == 0:
            self._copy()
        elif not self._foresight.ready:
            self._foresight.paint_next(self.habits)
        elif left := self.pairs - self.pairs_done:
            # The fewest pairs that are worth a call. Classic ones are much cheaper.
            fewest = 2 if self.practising_keen else 8
            self._imagine(min(max(math.ceil(left / ticks_left), fewest), left))
        self.ticks += 1
        if self.ticks == GENERATION_TICKS:
            self._keep()

    def _copy(self) -> None:
        settings, habit = self.settings, self.pupils.habit
        self._foresight.begin(settings.world_model, settings.horizon)
        self.practising_keen = habit.keen
        self.pairs, self.pairs_done = settings.swims // 2, 0
        near_rays = max(self.pairs // 4, SHOWN_SWIMS // 2) if habit.roams else self.pairs
        for kind, evolution in enumerate(self.pupils.species):
            begun = starts.for_practice(self._lagoon, kind, self.pairs, near_rays, self.stream)
            self.starts[: self.pairs, kind] = begun
            trials = evolution.ask(self.pairs, self.stream)
            self.trials[: self.pairs, kind, :, : trials.shape[-1]] = trials

    def _imagine(self, pairs: int) -> None:
        habit = self._practising.habit
        share = slice(self.pairs_done, self.pairs_done + pairs)
        weights = habit.spell_out(self.trials[share, ..., : len(habit.learning)])
        habits = Habits(habit.keen, weights)
        # The two swims of a pair share their start and their noise.
        terms, paths = self._foresight.picture.imagine(self.starts[share].repeat(2), habits)
        self.terms[share] = terms.reshape(pairs, *self.terms.shape[1:])
        shown = self.paths[share]
        shown[:] = paths.reshape(pairs, *self.paths.shape[1:])[: len(shown)]
        self.pairs_done += pairs

    def score(self, eaten: Array, stung: Array, effort: Array, edge: Array) -> Array:
        """Each swim's score from its terms. Assign a function here to teach the rays otherwise."""
        food, sting, work, shore = score_weights(self.settings).tolist()
        scores: Array = food * eaten + sting * stung + work * effort + shore * edge
        return scores

    def _keep(self) -> None:
        terms = self.terms[: self.pairs]
        scores = self.score(*terms.transpose(3, 0, 1, 2))
        self._practising.learn(scores, tune_sigma=self.settings.exploration == "self_tuned")
        self.generation += 1
        self.ticks = 0
        self.mean_terms[:] = terms.sum(axis=(0, 2)) / (2 * self.pairs)
        self.shown_paths[:] = self.paths.swapaxes(0, 1).reshape(self.shown_paths.shape)
        shown = scores[: SHOWN_SWIMS // 2].swapaxes(0, 1).reshape(RAY_COUNT, -1)
        count = shown.shape[1]
        self.shown_ranks[:] = -1
        self.shown_ranks[:, :count] = (shown[:, :, None] > shown[:, None]).sum(axis=2) / (count - 1)

    def is_sound(self) -> bool:
        on_time = within(self.ticks, GENERATION_TICKS)
        counted = 0 <= self.pairs_done <= self.pairs <= MOST_PAIRS
        steps = [each.adam.steps for each in (*self.keen.species, *self.classic.species)]
        counted = counted and min(steps) >= 0
        return on_time and counted and within(self.starts["species"], RAY_COUNT)
