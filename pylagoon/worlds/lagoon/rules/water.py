"""The weather, and the flow that it makes."""

import math

import numpy as np

from pylagoon.core.state import Array, Stateful
from pylagoon.core.streams import Stream
from pylagoon.worlds.lagoon.kernels import maps
from pylagoon.worlds.lagoon.rules import grid
from pylagoon.worlds.lagoon.rules.coast import Coast, waves
from pylagoon.worlds.lagoon.rules.grid import DT, X, Y

WEATHERS = ("calm", "rain", "current", "whirlpool")
RAMP_SECONDS = 3.0
SWIRL_SPEED = 0.02
CURRENT_SPEED = 0.4
CURRENT_SWING = 0.7
CURRENT_PERIOD = 90.0
WHIRLPOOL_SPEED = 0.55
WHIRLPOOL_RADIUS = 2.2
WHIRLPOOL_PULL = 0.08
STROKE_THAT_JETS = 2.0  # a slower pointer only frightens fish
JET_SECONDS = 4.0
JET_RADIUS = 0.7
JET_LIMIT = 0.9  # with any weather on top, plankton still moves less than a cell a tick

# The strengths at which each weather comes to rest.
_SETTLED = np.eye(len(WEATHERS)).tolist()


class Water(Stateful):
    def __init__(self, seed: int, coast: Coast, weather: str) -> None:
        stream = Stream(seed, "weather")
        self._shore = _Shore(coast)
        self.eye = np.array([9.8, 4.0]) + stream.uniform(2, -0.5, 0.5)
        swirl = grid.slope(waves(stream, 9.0, 3))[::-1] * [[[1]], [[-1]]]
        swirl *= SWIRL_SPEED / np.hypot(*swirl).mean()
        one, zero = np.ones(maps.SHAPE), np.zeros(maps.SHAPE)
        patterns = swirl, np.stack([one, zero]), np.stack([zero, one]), _whirlpool(*self.eye)
        # The flow is a mix of these four patterns and, last, the jets.
        self._layers = np.stack([*map(self._shore.deflect, patterns), grid.blank(2)])
        self.jets = self._layers[-1]
        self.jet_seconds = 0.0
        self.weather = WEATHERS.index(weather)
        self.strengths = np.array(_SETTLED[self.weather])
        self.seconds = 0.0
        self.flow = grid.blank(2)
        self._mix()

    @property
    def rain(self) -> float:
        return float(self.strengths[WEATHERS.index("rain")])

    def tick(self) -> None:
        self.seconds += DT
        wanted = _SETTLED[self.weather]
        ramping = self.strengths.tolist() != wanted
        if ramping:
            step = DT / RAMP_SECONDS
            self.strengths[:] = np.clip(wanted, self.strengths - step, self.strengths + step)
        jetting = self.jet_seconds > 0
        if jetting:
            self.jet_seconds -= DT
            # Every jet is down to 2% by the end.
            self.jets *= math.exp(-4 * DT / JET_SECONDS) if self.jet_seconds > 0 else 0.0
        if ramping or jetting or WEATHERS[self.weather] == "current":
            self._mix()

    def stir(self, x: float, y: float, vx: float, vy: float) -> None:
        """A fast stroke leaves a jet behind it."""
        speed = math.hypot(vx, vy)
        if speed < STROKE_THAT_JETS:
            return
        strength = min(0.06, 0.5 / speed)
        push = strength * np.array([vx, vy])[:, None, None] * grid.hump(x, y, JET_RADIUS)
        push[np.abs(push) < 1e-4] = 0
        self.jets += self._shore.deflect(push)
        self.jets *= JET_LIMIT / np.maximum(np.hypot(*self.jets), JET_LIMIT)
        self.jet_seconds = JET_SECONDS

    def _mix(self) -> None:
        _, _, current, whirlpool = self.strengths
        bearing = CURRENT_SWING * math.sin(math.tau * self.seconds / CURRENT_PERIOD)
        speed = CURRENT_SPEED * current
        east, north = speed * math.cos(bearing), speed * math.sin(bearing)
        amounts = np.array([1, east, north, whirlpool, self.jet_seconds > 0], np.float32)
        maps.mix(self._layers.reshape(len(amounts), 2, -1), amounts, self.flow.reshape(2, -1))


class _Shore:
    """Turns a flow to run along the shore in the shallows, and stops it on land."""

    def __init__(self, coast: Coast) -> None:
        seaward = grid.slope(coast.depth)
        self._seaward = seaward / (np.hypot(*seaward) + 1e-9)
        self._shallowness = np.clip((1.4 - coast.depth) / 1.1, 0, 1)
        self._afloat = np.clip(coast.depth / 0.3, 0, 1)

    def deflect(self, flow: Array) -> Array:
        across = (flow * self._seaward).sum(axis=0) * self._shallowness
        deflected: Array = (flow - across * self._seaward) * self._afloat
        return deflected.astype(np.float32)


def _whirlpool(eye_x: float, eye_y: float) -> Array:
    dx, dy = (X - eye_x) / WHIRLPOOL_RADIUS, (Y - eye_y) / WHIRLPOOL_RADIUS
    spin = WHIRLPOOL_SPEED * np.exp((1 - dx * dx - dy * dy) / 2)
    flow: Array = spin * np.stack([-dy - WHIRLPOOL_PULL * dx, dx - WHIRLPOOL_PULL * dy])
    return flow
