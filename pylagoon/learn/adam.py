"""Adam (Kingma and Ba, 2015)."""

import numpy as np
from numpy.typing import DTypeLike

from pylagoon.core.state import Array, Stateful
from pylagoon.learn import moments


class Adam(Stateful):
    """Turns gradients into steps of about `rate`, whatever their scale."""

    def __init__(self, size: int, dtype: DTypeLike = np.float64) -> None:
        self.steps = 0
        self.mean = np.zeros(size, dtype)
        self.square = np.zeros(size, dtype)

    def step(self, gradient: Array, rate: float) -> Array:
        """The step along `gradient`: add it to climb, subtract it to descend."""
        if gradient.shape != self.mean.shape:
            raise ValueError(f"Expected a gradient of {self.mean.shape}, not {gradient.shape}.")
        self.steps += 1
        step = np.empty_like(self.mean)
        gradient = np.ascontiguousarray(gradient, step.dtype)
        moments.update(gradient, self.mean, self.square, self.steps, rate, step)
        return step
