"""The starting patterns, and their symmetries."""

import numpy as np

from pylagoon.core.state import Array
from pylagoon.core.streams import Stream
from pylagoon.worlds.automaton.kernels.cells import ILL_STATE as ILL

# The shares of ill and of infected cells.
SCATTERS = {"sparse": (0.055, 0.225), "dense": (0.15, 0.4)}
DOTS = 5


def starting_cells(pattern: str, symmetry: str, size: int, stream: Stream) -> Array:
    return symmetric(_drawn(pattern, size, stream).astype(np.uint8), symmetry)


def symmetric(cells: Array, symmetry: str) -> Array:
    """The first quarter of `cells`, or the first eighth, mirrored over the rest."""
    if symmetry == "none":
        return cells
    along = np.arange(len(cells))
    rows, columns = np.ix_(*[np.minimum(along, along[::-1])] * 2)
    if symmetry == "eightfold":
        rows, columns = np.minimum(rows, columns), np.maximum(rows, columns)
    return cells[rows, columns]


def _drawn(pattern: str, size: int, stream: Stream) -> Array:
    shape = (size, size)
    if pattern in SCATTERS:
        ill, infected = SCATTERS[pattern]
        luck = stream.uniform(shape)
        states = 1 + stream.below(shape, ILL - 1)
        return np.select([luck < ill, luck < ill + infected], [ILL, states])
    if pattern == "noise":
        return stream.below(shape, ILL + 1)
    y, x = np.indices(shape) - (size - 1) / 2
    radius = np.sqrt(x * x + y * y)
    if pattern == "waves":
        return np.asarray(radius, np.int32) % (ILL + 1)
    if pattern == "point":
        is_ill = radius < 1
    elif pattern == "ring":
        is_ill = np.abs(radius - size / 4) < 1
    elif pattern == "cross":
        is_ill = (np.minimum(np.abs(x), np.abs(y)) < 1) & (radius < size / 3)
    else:
        is_ill = np.zeros(shape, bool)
        # In the first eighth, so that every symmetry keeps them.
        for row, column in np.sort(stream.below((DOTS, 2), size // 2 - 1)):
            is_ill[row : row + 2, column : column + 2] = True
    return np.where(is_ill, ILL, 0)
