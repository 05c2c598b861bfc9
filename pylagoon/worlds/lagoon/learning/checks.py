"""The live check: learned against untrained, in a frozen copy that owes nothing to the model."""

import math
from typing import NamedTuple

import numpy as np

from pylagoon.core.state import Array, Stateful, within
from pylagoon.core.streams import Stream
from pylagoon.worlds.lagoon.kernels import life
from pylagoon.worlds.lagoon.learning import starts
from pylagoon.worlds.lagoon.learning.picture import Picture
from pylagoon.worlds.lagoon.learning.trainer import GENERATION_TICKS
from pylagoon.worlds.lagoon.rules.grid import TICKS_PER_SECOND
from pylagoon.worlds.lagoon.rules.lagoon import UNTRAINED, Habits, Lagoon
from pylagoon.worlds.lagoon.settings import Settings
from pylagoon.worlds.lagoon.species import RAY_COUNT

CHECK_TICKS = 24  # a check is spread over these, and ends as the wait does
SWIM_SECONDS = 18.0
POOLED = 3
TOO_LITTLE = 0.05  # a ratio of intakes this small would be noise


class Ratio(NamedTuple):
    """Learned over untrained, with its 95% interval."""

    value: float
    low: float
    high: float


def ratio_of(pairs: Array) -> Ratio | None:
    """Total over total, for rows of (learned, untrained). None when there is almost no food."""
    count = len(pairs)
    if count < 2 or pairs[:, 1].mean() < TOO_LITTLE:
        return None
    learned, untrained = np.maximum(pairs.mean(axis=0), 1e-9)
    # The delta method on the ratio's logarithm, widened as Student's t is for few pairs.
    deviation = np.std(pairs[:, 0] / learned - pairs[:, 1] / untrained, ddof=1)
    factor = math.exp((1.96 + 2.7 / (count - 1)) * deviation / math.sqrt(count))
    value = float(learned / untrained)
    return Ratio(value, value / factor, value * factor)


class Checks(Stateful):
    def __init__(self, seed: int, lagoon: Lagoon, settings: Settings) -> None:
        pairs = settings.check_pairs
        self._lagoon = lagoon
        self._first_wait = settings.first_check * GENERATION_TICKS
        self._later_wait = round(settings.check_every * TICKS_PER_SECOND)
        self.stream = Stream(seed, "checks")
        self.wait = self._first_wait
        self.finished = 0
        # Intakes by age (newest first), species, pair, and learned or untrained.
        self.results = np.zeros((POOLED, RAY_COUNT, pairs, 2))
        # The check under way.
        self.picture = Picture(lagoon.coast)
        self.keen = False
        self.weights = UNTRAINED.weights.copy()
        self.starts = np.zeros(RAY_COUNT * pairs, life.CREATURE)
        self.intakes = np.zeros((RAY_COUNT * pairs, 2))

    def start_afresh(self) -> None:
        """The habits are no longer the ones that were checked."""
        self.wait = self._first_wait
        self.finished = 0

    def tick(self, habits: Habits) -> None:
        self.wait -= 1
        if self.wait == CHECK_TICKS:
            self._begin(habits)
        elif self.wait < CHECK_TICKS:
            share = slice(self.wait, None, CHECK_TICKS)
            checked = Habits(self.keen, self.weights)
            self.intakes[share] = self.picture.race(self.starts[share], checked)
        if self.wait == 0:
            self.results[1:] = self.results[:-1]
            self.results[0] = self.intakes.reshape(RAY_COUNT, -1, 2)
            self.finished += 1
            self.wait = self._later_wait

    def ratio(self, kind: int | None = None, pooled: int = POOLED) -> Ratio | None:
        """Over the last `pooled` checks, of one species or of all."""
        results = self.results[: min(pooled, self.finished)]
        return ratio_of((results if kind is None else results[:, kind]).reshape(-1, 2))

    def _begin(self, habits: Habits) -> None:
        self.picture.freeze(self._lagoon, SWIM_SECONDS)
        self.keen = habits.keen
        self.weights[:] = habits.weights
        for kind, begun in enumerate(self.starts.reshape(RAY_COUNT, -1)):
            begun[:] = starts.for_testing(self._lagoon, kind, len(begun), self.stream)

    def is_sound(self) -> bool:
        on_time = self.wait > 0 and self.finished >= 0
        return on_time and self.picture.is_sound() and within(self.starts["species"], RAY_COUNT)
