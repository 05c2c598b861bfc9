"""The default model: it sees the last 28 ticks, and replays every tick that it remembers."""

import numpy as np

from pylagoon.core.state import Array
from pylagoon.core.streams import Stream
from pylagoon.learn.adam import Adam
from pylagoon.learn.mlp import Mlp
from pylagoon.worlds.automaton.learning.boredom import Boredom
from pylagoon.worlds.automaton.learning.model import LAST_TICK, PREDICTED, Model
from pylagoon.worlds.automaton.rules.grid import RECENT_TICKS, Grid
from pylagoon.worlds.automaton.rules.knobs import HOME, TICKS_PER_MOVE
from pylagoon.worlds.automaton.rules.statistics import COLUMNS

HISTORY = 28
MEMORY_TICKS = 4000
HIDDEN = 24
STEPS = 3
BATCH = 48
# So many of a batch come from the last few moves, since the rule keeps changing.
FRESH = 10
RATE = 0.005
# Weights decay faster while there is little to learn from.
DECAY = 0.001
EARLY_DECAY = 5.0
# A Huber loss: a shock or a rescue must not undo what was learned.
LARGEST_SLOPE = 2.0

# The rest of a situation: how the means moved since the decision before, and how far each of
# the last two ticks was from the long mean, which tells the phase of the grid's pulse.
MEANS = slice(0, COLUMNS)
TREND = slice(LAST_TICK.stop, LAST_TICK.stop + COLUMNS)
PULSE = slice(TREND.stop, TREND.stop + 2 * PREDICTED)

# These bring inputs and outputs to about unit size.
USUAL = np.array([0.75, 0.9, 0.55, 0.45, 1.0, 0.75, 1.1, 0.2])
SPREAD = np.array([0.1, 0.1, 0.15, 0.12, 0.5, 0.1, 0.35, 0.5])
SWING = 0.15
KNOB_SPREAD = np.array([4.0, 2.0, 2.0])
OUTPUT_SPREAD = np.concatenate([SPREAD, [SWING] * PREDICTED])
# g sets the period of the pulse, so each of these values has its own copy of the phase.
PERIODS = np.arange(1.0, 9.0)
INPUTS = 2 * COLUMNS + 2 * len(HOME) + 2 * PREDICTED + len(PERIODS) * (1 + 2 * PREDICTED)


def _window(ends: Array, length: int) -> Array:
    """The matrix that averages the `length` recent ticks up to each of `ends`."""
    ago = ends[:, None] - np.arange(RECENT_TICKS)
    weights: Array = ((ago >= 0) & (ago < length)) / length
    return weights


# The model looks at the last 20 ticks: the first ten as starts, the others as what followed.
_TICKS = np.arange(RECENT_TICKS - 2 * TICKS_PER_MOVE, RECENT_TICKS)
_SHORT_MEANS = _window(_TICKS, TICKS_PER_MOVE)
_TRENDS = _SHORT_MEANS - _window(_TICKS - TICKS_PER_MOVE, TICKS_PER_MOVE)
_LONG_MEANS = _window(_TICKS, HISTORY)
_STARTS = slice(0, TICKS_PER_MOVE)
_ENDS = slice(TICKS_PER_MOVE, None)


class ReplayModel(Model):
    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self.network = Mlp((INPUTS, HIDDEN, len(OUTPUT_SPREAD)), stream, output_scale=0.1)
        self.adam = Adam(len(self.network.weights), np.float32)
        self.remembered = 0
        self.inputs = np.zeros((MEMORY_TICKS, INPUTS), np.float32)
        self.targets = np.zeros((MEMORY_TICKS, len(OUTPUT_SPREAD)), np.float32)

    def situation(self, grid: Grid, boredom: Boredom) -> Array:
        now: Array = _situations(grid, slice(-1, None))[0]
        return now

    def imagine(self, situations: Array, knobs: Array, steps: Array) -> Array:
        changes = self.network.forward(_inputs(situations, knobs, steps))[-1] * OUTPUT_SPREAD
        after = np.zeros_like(situations)
        after[:, : LAST_TICK.stop] = situations[:, : LAST_TICK.stop] + changes
        after[:, LAST_TICK] = np.minimum(np.maximum(after[:, LAST_TICK], 0), 1)
        after[:, TREND] = changes[:, MEANS]
        return after

    def learn(self, situation: Array, knobs: Array, steps: Array, grid: Grid) -> None:
        self._remember(grid)
        draws = self.stream.uniform((STEPS, BATCH))
        ago = draws * min(self.remembered, MEMORY_TICKS)
        ago[:, :FRESH] = draws[:, :FRESH] * min(self.remembered, HISTORY)
        decay = DECAY + EARLY_DECAY / self.remembered
        for rows in (self.remembered - 1 - ago.astype(np.int32)) % MEMORY_TICKS:
            activations = self.network.forward(self.inputs[rows])
            slopes = (activations[-1] - self.targets[rows]).clip(-LARGEST_SLOPE, LARGEST_SLOPE)
            gradient = self.network.gradient(activations, slopes / BATCH)
            self.network.weights -= self.adam.step(gradient + decay * self.network.weights, RATE)

    def _remember(self, grid: Grid) -> None:
        """Ten examples for one move: a span of ten ticks may start at any tick."""
        situations = _situations(grid, slice(None))
        starts, ends = situations[_STARTS], situations[_ENDS]
        knobs = _SHORT_MEANS[_ENDS] @ grid.recent_knobs
        steps = knobs - grid.recent_knobs[_TICKS[_STARTS]]
        rows = (self.remembered + np.arange(TICKS_PER_MOVE)) % MEMORY_TICKS
        self.inputs[rows] = _inputs(starts, knobs, steps)
        self.targets[rows] = (ends - starts)[:, : LAST_TICK.stop] / OUTPUT_SPREAD
        self.remembered += TICKS_PER_MOVE


def _situations(grid: Grid, which: slice) -> Array:
    recent, ticks = grid.recent, _TICKS[which]
    last, before = recent[ticks, :PREDICTED], recent[ticks - 1, :PREDICTED]
    level = _LONG_MEANS[which] @ recent[:, :PREDICTED]
    means, trends = _SHORT_MEANS[which] @ recent, _TRENDS[which] @ recent
    return np.concatenate([means, last, trends, last - level, before - level], axis=1)


def _inputs(situations: Array, knobs: Array, steps: Array) -> Array:
    pulse = situations[:, PULSE] / SWING
    period = np.maximum(1 - np.abs(np.minimum(knobs[:, :1], PERIODS[-1]) - PERIODS), 0)
    parts = [
        (situations[:, MEANS] - USUAL) / SPREAD,
        situations[:, TREND] / (2 * SPREAD),
        (knobs - HOME) / KNOB_SPREAD,
        steps,
        pulse,
        2 * period,
        (period[:, :, None] * pulse[:, None]).reshape(len(pulse), -1),
    ]
    return np.concatenate(parts, axis=1, dtype=np.float32)
