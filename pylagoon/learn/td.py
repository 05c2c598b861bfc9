"""Temporal-difference learning of a table of values, TD(0) (Sutton, 1988)."""

import math

import numpy as np

from pylagoon.core.state import Stateful


class ValueTable(Stateful):
    """The discounted reward to expect from each state.

    >>> table = ValueTable(2, rate=0.5, discount=0.9)
    >>> table.learn(0, reward=1.0, following=1)
    >>> table.values.tolist()
    [0.5, 0.0]
    """

    def __init__(self, states: int, rate: float, discount: float) -> None:
        self._rate = rate
        self._discount = discount
        self.values = np.zeros(states)

    def learn(self, state: int, reward: float, following: int) -> None:
        """Move a value toward the reward plus the next value. A NaN or infinity is ignored."""
        if math.isfinite(reward):
            target = reward + self._discount * self.values[following]
            self.values[state] += self._rate * (target - self.values[state])
