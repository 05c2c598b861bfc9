"""The haven: the mean of the recent rules, weighted by how interesting they made the grid.

A rule is the knobs with the grid's haste added to g, so the haven stays put when g drifts.
"""

import numpy as np

from pylagoon.core.state import Array, Stateful

MEMORY = 0.98
# A step of g changes the grid less than a step of k does.
STEP_WEIGHTS = np.array([0.25, 1.0, 1.0])


class Haven(Stateful):
    def __init__(self) -> None:
        self.rule = np.zeros(3)
        self.weight = 0.0

    def note(self, knobs: Array, haste: float, interest: float) -> None:
        weight = interest**4
        self.weight = MEMORY * self.weight + weight
        if self.weight:
            self.rule += weight / self.weight * (_rule(knobs, haste) - self.rule)

    def distances(self, knobs: Array, haste: float) -> Array:
        """Squared, from each row of `knobs`. Zero until some rule has done any good."""
        squares: Array = (_rule(knobs, haste) - self.rule) ** 2 @ STEP_WEIGHTS
        return squares * (self.weight > 0)


def _rule(knobs: Array, haste: float) -> Array:
    rule: Array = knobs + np.array([haste, 0, 0])
    return rule
