"""The default model: it sees the last 28 ticks, and replays every tick that it remembers."""

import numpy as np

from pylagoon.core.state import Array
from pylagoon.core.streams import Stream
from pylagoon.learn.adam import Adam
from pylagoon.learn.mlp import Mlp
from pylagoon.learn.product import product
from pylagoon.worlds.automaton.kernels.counts import STAGE_COUNT
from pylagoon.worlds.automaton.kernels.encoding import PERIODS, encode
from pylagoon.worlds.automaton.learning.boredom import Boredom
from pylagoon.worlds.automaton.learning.model import LAST_TICK, PREDICTED, READINGS, Model, readings
from pylagoon.worlds.automaton.rules.grid import KNOBS, RECENT_TICKS, STAGES, Grid
from pylagoon.worlds.automaton.rules.knobs import HOME, TICKS_PER_MOVE

HISTORY = 28
MEMORY_TICKS = 4000
HIDDEN = 32
STEPS = 3
BATCH = 48
# So many of a batch come from the last few moves, since the rule keeps changing.
FRESH = 16
RATE = 0.005
# Weights decay faster while there is little to learn from.
DECAY = 0.001
EARLY_DECAY = 10.0
# A Huber loss: a shock or a rescue must not undo what was learned.
LARGEST_SLOPE = 1.0

# The rest of a situation: how the means moved since the decision before; the phase of the grid's
# pulse, as the last tick's four statistics and its stages less their long means; and the grid's
# haste, which the model adds to the knob g.
PHASES = PREDICTED + STAGE_COUNT
MEANS = slice(0, READINGS)
OUTPUTS = slice(0, LAST_TICK.stop)
TREND = slice(OUTPUTS.stop, OUTPUTS.stop + READINGS)
PULSE = slice(TREND.stop, TREND.stop + PHASES)
HASTE = PULSE.stop

# These bring inputs and outputs to about unit size.
USUAL = [0.75, 0.9, 0.55, 0.45, 1.0, 0.75, 1.1, 0.2, 0.6, 0.15]
SPREAD = np.array([0.1, 0.1, 0.15, 0.12, 0.5, 0.1, 0.35, 0.5, 0.15, 0.1])
PULSE_SPREAD = 0.15
KNOB_SPREAD = [4.0, 2.0, 2.0]
OUTPUT_SPREAD = np.array([*SPREAD, *[PULSE_SPREAD] * PREDICTED])
# In the order of `_inputs`: the pulse, the knobs, their steps, the means and the trend.
INPUT_USUAL = np.concatenate([np.zeros(PHASES), HOME, np.zeros(3), USUAL, np.zeros(READINGS)])
INPUT_SCALE = 1 / np.array([*[PULSE_SPREAD] * PHASES, *KNOB_SPREAD, 1, 1, 1, *SPREAD, *2 * SPREAD])
INPUTS = len(INPUT_SCALE) + PERIODS * (1 + PHASES)


def _window(ends: Array, length: int) -> Array:
    """The matrix that averages the `length` recent ticks up to each of `ends`."""
    ago = ends[:, None] - np.arange(RECENT_TICKS)
    weights: Array = ((ago >= 0) & (ago < length)) / length
    return weights


# The model looks at the last 20 ticks: the first ten as starts, the others as what followed.
_TICKS = np.arange(RECENT_TICKS - 2 * TICKS_PER_MOVE, RECENT_TICKS)
_SHORT_MEANS = _window(_TICKS, TICKS_PER_MOVE)
_TRENDS = _SHORT_MEANS - _window(_TICKS - TICKS_PER_MOVE, TICKS_PER_MOVE)
_PULSES = _window(_TICKS, 1) - _window(_TICKS, HISTORY)
_FILTERS = np.array([_SHORT_MEANS, _TRENDS, _PULSES], np.float32).reshape(-1, RECENT_TICKS)
_STARTS = slice(0, TICKS_PER_MOVE)
_ENDS = slice(TICKS_PER_MOVE, None)


class ReplayModel(Model):
    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        sizes = (INPUTS, HIDDEN, len(OUTPUT_SPREAD))
        self.network = Mlp(sizes, stream, output_scale=0.1, relu=True)
        self.adam = Adam(len(self.network.weights), np.float32)
        self.remembered = 0
        self.inputs = np.zeros((MEMORY_TICKS, INPUTS), np.float32)
        self.targets = np.zeros((MEMORY_TICKS, len(OUTPUT_SPREAD)), np.float32)
        self._situations = np.zeros(0)
        self._situations_made_from = b""

    def situation(self, grid: Grid, boredom: Boredom) -> Array:
        now: Array = self._look(grid)[-1]
        return now

    def imagine(self, situations: Array, knobs: Array, steps: Array) -> Array:
        outputs = self.network.forward(_inputs(situations, knobs, steps))[-1] * OUTPUT_SPREAD
        after = np.zeros_like(situations)
        after[:, OUTPUTS] = _first_guess(situations) + outputs
        after[:, LAST_TICK] = np.minimum(np.maximum(after[:, LAST_TICK], 0), 1)
        after[:, TREND] = outputs[:, MEANS]
        after[:, HASTE] = situations[:, HASTE]
        return after

    def learn(self, situation: Array, knobs: Array, steps: Array, grid: Grid) -> None:
        self._remember(grid)
        draws = self.stream.uniform((STEPS, BATCH))
        ago = draws * min(self.remembered, MEMORY_TICKS)
        ago[:, :FRESH] = draws[:, :FRESH] * min(self.remembered, HISTORY)
        decay = DECAY + EARLY_DECAY / self.remembered
        for rows in (self.remembered % MEMORY_TICKS - 1 - ago.astype(np.int32)) % MEMORY_TICKS:
            activations = self.network.forward(self.inputs.take(rows, axis=0))
            misses = activations[-1] - self.targets.take(rows, axis=0)
            slopes = np.minimum(np.maximum(misses, -LARGEST_SLOPE), LARGEST_SLOPE)
            gradient = self.network.gradient(activations, slopes / BATCH)
            self.network.weights -= self.adam.step(gradient + decay * self.network.weights, RATE)

    def is_sound(self) -> bool:
        # Adam's memories keep its squared mean below 53 times its mean square, which bounds a step.
        excess = self.adam.mean**2 - 60 * self.adam.square
        return super().is_sound() and bool(self.adam.square.min() >= 0 and excess.max() < 1e-20)

    def _look(self, grid: Grid) -> Array:
        """The situation at each of the last 20 ticks. A decision asks more than once."""
        source = grid.records.tobytes()
        if source != self._situations_made_from:
            self._situations, self._situations_made_from = _situations(grid), source
        return self._situations

    def _remember(self, grid: Grid) -> None:
        """Ten examples for one move: a span of ten ticks may start at any tick."""
        situations = self._look(grid)
        starts, ends = situations[_STARTS], situations[_ENDS]
        knobs = _SHORT_MEANS[_ENDS] @ grid.records[:, KNOBS]
        steps = knobs - grid.records[_TICKS[_STARTS], KNOBS]
        rows = (self.remembered % MEMORY_TICKS + np.arange(TICKS_PER_MOVE)) % MEMORY_TICKS
        self.inputs[rows] = _inputs(starts, knobs, steps)
        self.targets[rows] = (ends[:, OUTPUTS] - _first_guess(starts)) / OUTPUT_SPREAD
        self.remembered += TICKS_PER_MOVE


def _situations(grid: Grid) -> Array:
    watched = np.concatenate([readings(grid), grid.records[:, STAGES]], axis=1, dtype=np.float32)
    means, trends, pulses = product(_FILTERS, watched).reshape(3, len(_TICKS), -1)
    parts = [
        means[:, MEANS],
        grid.records[_TICKS[0] :, :PREDICTED],
        trends[:, MEANS],
        pulses[:, :PREDICTED],
        pulses[:, READINGS:],
        np.full((len(_TICKS), 1), grid.haste),
    ]
    return np.concatenate(parts, axis=1)


def _first_guess(situations: Array) -> Array:
    """What the network corrects: the means stay, and the last tick falls halfway back to them."""
    guess = situations[:, OUTPUTS].copy()
    guess[:, LAST_TICK] = (guess[:, LAST_TICK] + guess[:, :PREDICTED]) / 2
    return guess


def _inputs(situations: Array, knobs: Array, steps: Array) -> Array:
    parts = [situations[:, PULSE], knobs, steps, situations[:, MEANS], situations[:, TREND]]
    plain = np.concatenate(parts, axis=1)
    plain[:, PHASES] += situations[:, HASTE]
    inputs = np.empty((len(plain), INPUTS), np.float32)
    encode(plain, INPUT_USUAL, INPUT_SCALE, PHASES, inputs)
    return inputs
