"""The lagoon's extent, its clock, and helpers for maps. x runs right and y runs up."""

import numpy as np

from pylagoon.core.state import Array
from pylagoon.worlds.lagoon.kernels.maps import CELL, SHAPE, SIZE

WIDTH, HEIGHT = SIZE
TICKS_PER_SECOND = 30
DT = 1 / TICKS_PER_SECOND

# The centre of every cell.
Y, X = (np.indices(SHAPE) + 0.5) * CELL
TO_FRAME = np.minimum(np.minimum(X, WIDTH - X), np.minimum(Y, HEIGHT - Y))


def blank(*layers: int) -> Array:
    return np.zeros((*layers, *SHAPE), np.float32)


def hump(x: float, y: float, radius: float) -> Array:
    """1 at (x, y), and 1/e one radius away."""
    across = np.exp(-(((X[0] - x) / radius) ** 2))
    up = np.exp(-(((Y[:, 0] - y) / radius) ** 2))
    return np.outer(up, across).astype(np.float32)


def centres(chosen: Array) -> Array:
    """x and y of each chosen cell."""
    return np.stack([X[chosen], Y[chosen]], axis=1)


def slope(cells: Array) -> Array:
    """How a map rises along x and along y."""
    up, across = np.gradient(cells, CELL)
    return np.stack([across, up])
