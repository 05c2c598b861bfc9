"""The flows that the world model can imagine: a uniform drift plus a lattice of soft eddies.

Each is free of sources and sinks, as water is. None is tied to any weather.
"""

import numpy as np

from pylagoon.core.state import Array
from pylagoon.worlds.lagoon.rules.grid import HEIGHT, WIDTH, X, Y

EDDY_RADIUS = 1.9
_COLUMNS = np.linspace(0, WIDTH, 9)
_ROWS = np.linspace(0, HEIGHT, 6)

# A flow is COUNT weights: the drift east and north, then each eddy's spin.
UNIFORM = slice(0, 2)
COUNT = 2 + len(_ROWS) * len(_COLUMNS)
FASTEST = 2.0


def _bells(places: Array, centres: Array) -> tuple[Array, Array]:
    """The height and slope, at each place, of a bell curve on each centre."""
    offsets = (places[:, None] - centres) / EDDY_RADIUS
    heights = np.exp(-(offsets**2) / 2)
    return heights, -offsets * heights


_ACROSS, _ACROSS_SLOPE = _bells(X[0], _COLUMNS)
_UP, _UP_SLOPE = _bells(Y[:, 0], _ROWS)


def patterns_at(x: Array, y: Array) -> Array:
    """Each weight's part in the velocity at each place, shaped (x or y, place, weight)."""
    across, across_slope = _bells(x, _COLUMNS)
    up, up_slope = _bells(y, _ROWS)
    patterns = np.zeros((2, len(x), COUNT))
    patterns[0, :, 0] = patterns[1, :, 1] = 1
    patterns[0, :, 2:] = (up_slope[:, :, None] * across[:, None]).reshape(-1, COUNT - 2)
    patterns[1, :, 2:] = -(up[:, :, None] * across_slope[:, None]).reshape(-1, COUNT - 2)
    return patterns


def field(weights: Array) -> Array:
    """The flow in every cell."""
    spins = weights[2:].reshape(len(_ROWS), len(_COLUMNS))
    east = weights[0] + _UP_SLOPE @ spins @ _ACROSS.T
    north = weights[1] - _UP @ spins @ _ACROSS_SLOPE.T
    flow: Array = np.array([east, north], np.float32).clip(-FASTEST, FASTEST)
    return flow
