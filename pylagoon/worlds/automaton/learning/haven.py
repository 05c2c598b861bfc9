"""The haven: the mean of the recent knobs, weighted by how interesting they made the grid."""

import numpy as np

from pylagoon.core.state import Array, Stateful

MEMORY = 0.97
# A step of g changes the grid less than a step of k does.
STEP_WEIGHTS = np.array([0.25, 1.0, 1.0])


class Haven(Stateful):
    def __init__(self) -> None:
        self.knobs = np.zeros(3)
        self.weight = 0.0

    def note(self, knobs: Array, interest: float) -> None:
        weight = interest**4
        self.weight = MEMORY * self.weight + weight
        if self.weight:
            self.knobs += weight / self.weight * (knobs - self.knobs)

    def distances(self, knobs: Array) -> Array:
        """Squared, from each row of `knobs`. Zero until some rule has done any good."""
        squares: Array = (knobs - self.knobs) ** 2 @ STEP_WEIGHTS
        return squares * (self.weight > 0)
