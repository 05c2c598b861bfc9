"""A run's metrics over time, in bounded memory."""

import numpy as np

from pylagoon.core.sheet import as_csv
from pylagoon.core.state import Array, Stateful
from pylagoon.core.world import Metrics

CAPACITY = 2048


def _row(tick: int, metrics: Metrics) -> list[float]:
    return [tick, *(np.nan if value is None else value for value in metrics.values())]


class History(Stateful):
    """A row every `every` ticks. When it is full, every other row goes and `every` doubles."""

    def __init__(self, first: Metrics, every: int) -> None:
        self._names = ("tick", *first)
        self.every = every
        self.count = 0
        self.rows = np.zeros((CAPACITY, len(self._names)))
        self.add(0, first)

    def add(self, tick: int, metrics: Metrics) -> None:
        if self.count == CAPACITY:
            self.count //= 2
            self.every *= 2
            self.rows[: self.count] = self.rows[::2]
        self.rows[self.count] = _row(tick, metrics)
        self.count += 1

    def columns(self) -> dict[str, Array]:
        """Each metric's values, with NaN where it had none."""
        return dict(zip(self._names, self.rows[: self.count].T.copy(), strict=True))

    def csv(self, tick: int, metrics: Metrics) -> bytes:
        """The rows before `tick`, and then its own."""
        rows = self.rows[: self.count]
        rows = np.vstack([rows[rows[:, 0] < tick], _row(tick, metrics)])
        return as_csv(dict(zip(self._names, rows.T.tolist(), strict=True)))

    def is_sound(self) -> bool:
        counted = 0 < self.count <= CAPACITY and self.every > 0
        return counted and not np.isinf(self.rows).any()
