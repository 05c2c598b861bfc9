"""Named random streams: what one part of a world draws never changes another's numbers."""

import hashlib

import numpy as np

from pylagoon.core import draws
from pylagoon.core.state import Array, Stateful

Shape = int | tuple[int, ...]


class Stream(Stateful):
    """The stream that a seed and some names pick, such as `Stream(7, "creature", 3)`.

    A kernel draws from it through `state`, with the functions of `random.pxd`.
    """

    def __init__(self, seed: int, *names: str | int) -> None:
        label = "/".join(map(str, (seed, *names)))
        start = hashlib.blake2b(label.encode(), digest_size=8).digest()
        self.state = np.frombuffer(start, "<i8").astype(np.int64)

    def uniform(self, shape: Shape, low: float = 0.0, high: float = 1.0) -> Array:
        out = np.empty(shape, np.float64)
        draws.fill_uniform(self.state, out.reshape(-1))
        return low + (high - low) * out

    def normal(self, shape: Shape) -> Array:
        out = np.empty(shape, np.float64)
        draws.fill_normal(self.state, out.reshape(-1))
        return out

    def below(self, shape: Shape, count: int) -> Array:
        """Whole numbers from 0 to `count` - 1."""
        return self.uniform(shape, 0, count).astype(np.int32)

    def seeds(self, shape: Shape) -> Array:
        """The starting states of new streams, for kernels that give each thing its own."""
        out = np.empty(shape, np.int64)
        draws.fill_seeds(self.state, out.reshape(-1))
        return out
