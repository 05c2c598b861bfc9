"""The value map: 8 x 8 bins over the live and changed shares, with a value and visits for each."""

import numpy as np

from pylagoon.core.state import Array, Stateful
from pylagoon.learn.td import ValueTable

SIDE = 8
BINS = SIDE * SIDE
RATE = 0.15
DISCOUNT = 0.92


def bins_of(shares: Array) -> Array:
    """The bin of each row that begins with a live and a changed share."""
    places = np.fmin(np.fmax(shares[..., :2] * SIDE, 0), SIDE - 1).astype(np.int32)
    bins: Array = places[..., 0] * SIDE + places[..., 1]
    return bins


class ValueMap(Stateful):
    def __init__(self) -> None:
        self.table = ValueTable(BINS, RATE, DISCOUNT)
        self.visits = np.zeros(BINS, np.int32)
        self.bin = 0
        # Decisions in a row that were made in this bin.
        self.stay = 0

    @property
    def knows(self) -> int:
        return int(np.count_nonzero(self.visits))

    def enter(self, shares: Array) -> None:
        entered = int(bins_of(shares))
        self.stay = self.stay + 1 if entered == self.bin else 1
        self.bin = entered
        self.visits[entered] += 1

    def learn(self, reward: float, shares: Array) -> None:
        """The move that was made in the present bin has earned `reward` and led to `shares`."""
        self.table.learn(self.bin, reward, int(bins_of(shares)))
