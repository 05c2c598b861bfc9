"""The learned world model: how the water carries plankton and jellies, and how fast food goes.

It sees only what an onlooker would: the plankton map and the jellies, twice a second. A Kalman
filter corrects its beliefs by the gap between the map that it expected and the one that came.
"""

import math

import numpy as np

from pylagoon.core.state import Array, Stateful
from pylagoon.worlds.lagoon.kernels import maps
from pylagoon.worlds.lagoon.learning import flows
from pylagoon.worlds.lagoon.rules import grid
from pylagoon.worlds.lagoon.rules.grid import DT

LOOK_TICKS = 15
LOOK_SECONDS = LOOK_TICKS * DT

# The beliefs: the flow's weights, then how its uniform part is changing, then diffusion.
FLOW = slice(0, flows.COUNT)
TREND = slice(flows.COUNT, flows.COUNT + 2)
DIFFUSION = flows.COUNT + 2
BELIEFS = flows.COUNT + 3

# How far each belief may wander in a second, as a deviation.
UNIFORM_WANDER = 0.01
EDDY_WANDER = 0.01
TREND_WANDER = 0.002
DIFFUSION_WANDER = 0.0003
TREND_SECONDS = 15.0  # how long a trend is expected to last
# How far a reading strays for reasons that the model leaves out, such as mouths and pulses.
MAP_NOISE = 0.001
MAP_NOISE_SHARE = 0.02
JELLY_NOISE = 0.1
LOSS_SECONDS = 20.0  # the memory of the estimate of how fast food vanishes
# More than this in one cell, and this in all of them together, was no drift but a bloom.
BLOOM_JUMP = 0.2
BLOOM_TOTAL = 5.0

# Every third cell is read, as the mean of its 3 x 3 block.
_READ = (slice(2, -2, 3), slice(2, -2, 3))
_PATTERNS = flows.patterns_at(grid.X[_READ].ravel(), grid.Y[_READ].ravel())
_BLOCK = np.full(3, 1 / 3, np.float32)


def carry(
    food: Array, flow: Array, wet: Array, diffusion: float, loss: float, seconds: float
) -> None:
    """Move `food` on by `seconds`, in steps short enough to be stable."""
    traded = 2 * float(np.abs(flow).max()) / maps.CELL + 4 * diffusion / maps.CELL**2
    steps = math.ceil(seconds * max(traded, 15))
    maps.carry(food, flow, wet, diffusion, loss, seconds / steps, steps)


class WorldModel(Stateful):
    """It starts by believing in still water where nothing changes."""

    def __init__(self, wet: Array, food: Array, jellies: Array) -> None:
        self._wet = wet
        self._wander = np.full(BELIEFS, EDDY_WANDER)
        self._wander[flows.UNIFORM] = UNIFORM_WANDER
        self._wander[TREND] = TREND_WANDER
        self._wander[DIFFUSION] = DIFFUSION_WANDER
        self.beliefs = np.zeros(BELIEFS)
        self.doubt = np.diag((20 * self._wander) ** 2)
        self.last_food = food.copy()
        self.last_jellies = jellies.copy()
        # Fading sums, of the food that went and of the food that there was.
        self.vanished = 0.0
        self.present = 0.0
        # The last look's summed error, and that of a frozen map.
        self.error = 0.0
        self.frozen_error = 0.0

    @property
    def diffusion(self) -> float:
        return max(float(self.beliefs[DIFFUSION]), 0.0)

    @property
    def loss(self) -> float:
        """The share of the plankton that vanishes in a second, to decay and to every mouth."""
        return min(max(self.vanished / (self.present + 1e-9), 0.0), 1.0)

    def flow_weights(self, seconds_ahead: float = 0.0) -> Array:
        weights = self.beliefs[FLOW].copy()
        lasting = TREND_SECONDS * (1 - math.exp(-seconds_ahead / TREND_SECONDS))
        weights[flows.UNIFORM] += lasting * self.beliefs[TREND]
        return weights

    def look(self, food: Array, jellies: Array) -> None:
        """Learn from the map and the jellies (id, x and y by slot), one look after the last."""
        self._let_time_pass()
        unspent = self.last_food.copy()
        carry(unspent, flows.field(self.beliefs[FLOW]), self._wet, self.diffusion, 0, LOOK_SECONDS)
        expected = unspent * (1 - self.loss * LOOK_SECONDS)
        surprise = food - expected
        readings = [self._read_jellies(jellies)]
        # A bloom says nothing about the water, and no forecast could know of it.
        if surprise.max() < BLOOM_JUMP or surprise.sum() < BLOOM_TOTAL:
            self.error = float(np.abs(surprise).sum())
            self.frozen_error = float(np.abs(food - self.last_food).sum())
            readings.append(self._read_map((food + self.last_food) / 2, surprise))
            fading = 1 - LOOK_SECONDS / LOSS_SECONDS
            self.vanished = fading * self.vanished + float(unspent.sum() - food.sum())
            self.present = fading * self.present + float(unspent.sum()) * LOOK_SECONDS
        self._correct(*(np.concatenate(part) for part in zip(*readings, strict=True)))
        self.last_food[:] = food
        self.last_jellies[:] = jellies

    def _let_time_pass(self) -> None:
        passing = np.eye(BELIEFS)
        passing[flows.UNIFORM, TREND] = LOOK_SECONDS * np.eye(2)
        passing[TREND, TREND] *= 1 - LOOK_SECONDS / TREND_SECONDS
        self.beliefs[:] = passing @ self.beliefs
        self.doubt[:] = passing @ self.doubt @ passing.T + np.diag(self._wander**2 * LOOK_SECONDS)

    def _read_map(self, food: Array, surprise: Array) -> tuple[Array, Array]:
        """How each belief bears on each reading, and how far each was off, in units of noise."""
        smooth, gap = grid.blank(2)
        maps.blur(food, _BLOCK, smooth)
        maps.blur(surprise, _BLOCK, gap)
        here = smooth[_READ].ravel()
        west, east = smooth[2:-2:3, 1:-3:3].ravel(), smooth[2:-2:3, 3:-1:3].ravel()
        south, north = smooth[1:-3:3, 2:-2:3].ravel(), smooth[3:-1:3, 2:-2:3].ravel()
        maps.blur(self._wet, np.full(5, 0.2, np.float32), smooth)
        read = np.flatnonzero((here > 0.005) & (smooth[_READ].ravel() > 0.999))
        slopes = np.stack([east - west, north - south])[:, read, None] / (2 * maps.CELL)
        effects = np.zeros((len(read), BELIEFS))
        effects[:, FLOW] = -slopes[0] * _PATTERNS[0, read] - slopes[1] * _PATTERNS[1, read]
        effects[:, DIFFUSION] = (west + east + south + north - 4 * here)[read] / maps.CELL**2
        gaps = gap[_READ].ravel()[read]
        noise = MAP_NOISE + MAP_NOISE_SHARE * here[read]
        return effects * (LOOK_SECONDS / noise[:, None]), gaps / noise

    def _read_jellies(self, jellies: Array) -> tuple[Array, Array]:
        same = (jellies[:, 0] > 0) & (jellies[:, 0] == self.last_jellies[:, 0])
        before, after = self.last_jellies[same, 1:], jellies[same, 1:]
        patterns = flows.patterns_at(*((before + after) / 2).T).reshape(-1, flows.COUNT)
        gaps = ((after - before) / LOOK_SECONDS).T.ravel() - patterns @ self.beliefs[FLOW]
        effects = np.zeros((len(gaps), BELIEFS))
        effects[:, FLOW] = patterns
        return effects / JELLY_NOISE, gaps / JELLY_NOISE

    def _correct(self, effects: Array, gaps: Array) -> None:
        # A reading far out of line, such as the wake of a mouth, counts for less.
        trust = 1 / np.sqrt(1 + (gaps / 2) ** 2)
        effects = effects * trust[:, None]
        # In small blocks, because BLAS would wake its threads for one large one, at a loss.
        blocks = (effects[first : first + 64] for first in range(0, len(effects), 64))
        evidence = sum((block.T @ block for block in blocks), np.zeros_like(self.doubt))
        doubt = np.linalg.solve(np.eye(BELIEFS) + self.doubt @ evidence, self.doubt)
        self.doubt[:] = (doubt + doubt.T) / 2
        self.beliefs += self.doubt @ (effects * (trust * gaps)[:, None]).sum(axis=0)
