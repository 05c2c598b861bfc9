"""The classic model: it sees one tick, and takes one gradient step on each move."""

import numpy as np

from pylagoon.core.state import Array
from pylagoon.core.streams import Stream
from pylagoon.learn.mlp import Mlp
from pylagoon.worlds.automaton.learning.boredom import Boredom
from pylagoon.worlds.automaton.learning.model import INTEREST, LAST_TICK, PREDICTED, Model, readings
from pylagoon.worlds.automaton.rules.grid import Grid
from pylagoon.worlds.automaton.rules.knobs import HIGHEST, HOLD, MOVES
from pylagoon.worlds.automaton.rules.statistics import COMPLEXITY, TOGETHER, complexity, interest

SIZES = (15, 16, PREDICTED)
RATE = 0.02


class ClassicModel(Model):
    def __init__(self, stream: Stream) -> None:
        self.network = Mlp(SIZES, stream, output_scale=0.1, dtype=np.float64)

    def situation(self, grid: Grid, boredom: Boredom) -> Array:
        now = readings(grid)[-1]
        return np.concatenate([now, now[:PREDICTED], [boredom.now, boredom.smoothed]])

    def imagine(self, situations: Array, knobs: Array, steps: Array) -> Array:
        changes = self.network.forward(_inputs(situations, knobs, steps))[-1]
        after = situations.copy()
        after[:, :PREDICTED] = after[:, LAST_TICK] = (after[:, LAST_TICK] + changes).clip(0, 1)
        after[:, COMPLEXITY] = complexity(*after[:, : TOGETHER + 1].T)
        after[:, INTEREST] = interest(after)
        return after

    def learn(self, situation: Array, knobs: Array, steps: Array, grid: Grid) -> None:
        activations = self.network.forward(_inputs(situation[None], knobs[None], steps[None]))
        change = grid.recent[-1, :PREDICTED] - situation[LAST_TICK]
        self.network.weights -= RATE * self.network.gradient(activations, activations[-1] - change)


def _inputs(situations: Array, knobs: Array, steps: Array) -> Array:
    one_hot = (steps[:, None] == MOVES[:HOLD]).all(axis=2)
    return np.hstack([situations[:, LAST_TICK.start :], (knobs - steps) / HIGHEST, one_hot])
