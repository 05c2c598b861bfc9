"""A grid in a few numbers, and two opinions of it: complexity and interest."""

import math
from typing import NamedTuple, TypeVar

import numpy as np

from pylagoon.core.state import Array, Stateful
from pylagoon.worlds.automaton.kernels import counts
from pylagoon.worlds.automaton.kernels.cells import ILL_STATE

# Of a grid that is half healthy and half ill.
GREATEST_VARIANCE = (ILL_STATE / 2) ** 2
DEAD_BELOW = 0.08
GLIMPSES = 12
GLIMPSE_SIZE = 24

Share = TypeVar("Share", float, Array)


class Statistics(NamedTuple):
    live: float
    changed: float
    edges: float
    variance: float
    together: float  # the share of changed cells that are beside another
    correlation: float  # of adjacent cells
    complexity: float
    repeated: float  # see `Glimpses`


COLUMNS = len(Statistics._fields)
LIVE, CHANGED, EDGES, VARIANCE, TOGETHER, CORRELATION, COMPLEXITY, REPEATED = range(COLUMNS)

# The factors of interest, and the values at which each is 0 and 1.
_FACTORS = np.array([LIVE, COMPLEXITY, CORRELATION, REPEATED])
_NONE = np.array([0.0, 0.0, 0.0, 1.0])
_FULL = np.array([0.9, 1.0, 0.85, 0.7])


def measure(cells: Array, changes: Array, repeated: float) -> Statistics:
    """`changes` marks the cells that the last tick changed, within a border of zeros."""
    area, pairs = cells.size, 2 * len(cells) * (len(cells) - 1)
    living, states, squares = counts.count_cells(cells)
    moved, beside = counts.count_changes(changes)
    unequal, gaps = counts.count_pairs(cells)
    spread = (squares * area - states * states) / area**2
    together = beside / moved if moved else 0.0
    shares = (living / area, moved / area, unequal / pairs, spread / GREATEST_VARIANCE, together)
    correlation = 1 - gaps / pairs / (2 * spread) if spread else 0.0
    return Statistics(*shares, correlation, complexity(*shares), repeated)


def complexity(
    live: Share, changed: Share, edges: Share, variance: Share, together: Share
) -> Share:
    """The classic score. It is highest for flicker."""
    texture = edges * variance**0.5
    score: Share = 8 * live * (1 - live / 2) * texture * together * (1 + changed) / 2
    return score * (live >= 0.05)


def interest(rows: Array) -> Array:
    """From 0 to 1 for each row of `Statistics`: alive, complex, coherent and not in a loop.

    Each factor levels off, so that plenty of one cannot make up for too little of another.
    """
    factors = (rows[..., _FACTORS] - _NONE) / (_FULL - _NONE)
    product: Array = np.minimum(np.maximum(factors, 0), 1).prod(axis=-1)
    return product


class Glimpses(Stateful):
    """Samples of the last few grids, to tell whether the pattern has fallen into a loop."""

    def __init__(self, size: int) -> None:
        self._stride = math.ceil(size / GLIMPSE_SIZE)
        self.seen = np.zeros((GLIMPSES, math.ceil(size / self._stride) ** 2), np.uint8)
        # The share of live cells that are just as they were, in the grid most like the last.
        self.repeated = 0.0

    def take(self, cells: Array) -> None:
        glimpse = cells[:: self._stride, :: self._stride].flatten()
        same = counts.most_in_common(self.seen, glimpse)
        self.repeated = same / max(int(np.count_nonzero(glimpse)), 1)
        self.seen[1:] = self.seen[:-1]
        self.seen[0] = glimpse
