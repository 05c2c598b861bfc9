"""Adam (Kingma and Ba, 2015)."""

import numpy as np
from numpy.typing import DTypeLike

from pylagoon.core.state import Array, Stateful

MEAN_MEMORY = 0.9
SQUARE_MEMORY = 0.999


class Adam(Stateful):
    """Turns gradients into steps of about `rate`, whatever their scale."""

    def __init__(self, size: int, dtype: DTypeLike = np.float64) -> None:
        self.steps = 0
        self.mean = np.zeros(size, dtype)
        self.square = np.zeros(size, dtype)

    def step(self, gradient: Array, rate: float) -> Array:
        """The step along `gradient`: add it to climb, subtract it to descend."""
        self.steps += 1
        self.mean += (1 - MEAN_MEMORY) * (gradient - self.mean)
        self.square += (1 - SQUARE_MEMORY) * (gradient * gradient - self.square)
        # Both averages start at zero, and are corrected for it.
        mean = self.mean / (1 - MEAN_MEMORY**self.steps)
        square = self.square / (1 - SQUARE_MEMORY**self.steps)
        step: Array = rate * mean / (np.sqrt(square) + 1e-8)
        return step
