"""One automaton: its cells, its rule, and its statistics over the last few ticks."""

import numpy as np

from pylagoon.core.errors import BadInput
from pylagoon.core.state import Array, Stateful, within
from pylagoon.core.streams import Stream
from pylagoon.worlds.automaton.kernels import cells as kernel
from pylagoon.worlds.automaton.kernels.counts import STAGE_COUNT, sample_course
from pylagoon.worlds.automaton.rules.knobs import HIGHEST, HOME, LOWEST, NAMES, TICKS_PER_MOVE
from pylagoon.worlds.automaton.rules.patterns import starting_cells
from pylagoon.worlds.automaton.rules.statistics import COLUMNS, LIVE, Glimpses, Statistics, measure

RECENT_TICKS = 48
FIELD_NODES = 6
# The stages of sickness and its pace are measured on about so many rows.
SAMPLED_ROWS = 18
# The rule rounds down, so cells worsen by about this much less than g.
ROUNDING_LOSS = 0.3
# After its `Statistics`, a tick's record holds the share of cells at each stage of sickness,
# the haste (how much faster the cells were seen to worsen than the knob g says), and the knobs.
STAGES = slice(COLUMNS, COLUMNS + STAGE_COUNT)
HASTE = STAGES.stop
KNOBS = slice(HASTE + 1, HASTE + 1 + len(HOME))


class Grid(Stateful):
    """A cell's rule is the knobs, plus hidden offsets, plus the fields where it lies."""

    def __init__(
        self, seed: int, size: int, pattern: str, symmetry: str, wraps: bool = False
    ) -> None:
        self._symmetry = symmetry
        self._wraps = wraps
        self.stream = Stream(seed, "patterns")
        self.ticks = 0
        self.knobs = HOME.copy()
        self.offsets = np.zeros(3, np.int32)
        # How far the knobs may pass their ranges, so that they can cancel any offset.
        self.slack = np.zeros(3, np.int32)
        self.fields = np.zeros((3, FIELD_NODES, FIELD_NODES))
        self.cells = np.zeros((size, size), np.uint8)
        # The cells a tick ago, and which of them changed. Each has a border of one.
        self.before = np.zeros((size + 2, size + 2), np.uint8)
        self.changes = np.zeros_like(self.before)
        self.glimpses = Glimpses(size)
        # A row for each tick, the newest last.
        self.records = np.zeros((RECENT_TICKS, KNOBS.stop))
        self._stride = max(size // SAMPLED_ROWS, 1)
        self._rule = np.zeros((3, size, size), np.uint8)
        self._rule_made_from = b""
        self._spread = _interpolation(size)
        self.reset(pattern)

    @property
    def recent(self) -> Array:
        """The `Statistics` of each of the last few ticks."""
        return self.records[:, :COLUMNS]

    @property
    def now(self) -> Statistics:
        return Statistics(*self.recent[-1].tolist())

    @property
    def lately(self) -> Array:
        """The mean `Statistics` since the last move."""
        mean: Array = self.recent[-TICKS_PER_MOVE:].sum(axis=0) / TICKS_PER_MOVE
        return mean

    @property
    def haste(self) -> float:
        """How much greater g looks than its knob, going by the cells over the last two moves."""
        return float(self.records[-2 * TICKS_PER_MOVE :, HASTE].sum()) / (2 * TICKS_PER_MOVE)

    @property
    def ranges(self) -> tuple[Array, Array]:
        """The lowest and the highest knobs."""
        return LOWEST - self.slack, HIGHEST + self.slack

    def tick(self) -> None:
        kernel.step(self.cells, self.rule(), self._wraps, self.before, self.changes)
        self.ticks += 1
        if self.ticks % TICKS_PER_MOVE == 0:
            self.glimpses.take(self.cells)
        self.records[:-1] = self.records[1:]
        self.records[-1] = self._record()

    def rule(self) -> Array:
        """The g, k1 and k2 of every cell."""
        source = self.knobs.tobytes() + self.offsets.tobytes() + self.fields.tobytes()
        if source != self._rule_made_from:
            self._rule_made_from = source
            planes = (self.knobs + self.offsets)[:, None, None]
            if self.fields.any():
                planes = planes + np.rint(self._spread @ self.fields @ self._spread.T)
            planes = np.clip(planes, LOWEST[:, None, None], HIGHEST[:, None, None])
            self._rule[:] = planes.astype(np.uint8)
        return self._rule

    def allowed(self, knobs: Array) -> Array:
        """The nearest that the knobs can be set to each row of `knobs`."""
        lowest, highest = self.ranges
        nearest: Array = np.minimum(np.maximum(knobs, lowest), highest)
        return nearest

    def turn(self, steps: Array) -> None:
        self.knobs[:] = self.allowed(self.knobs + steps)

    def tune(self, knob: int, value: int) -> None:
        low, high = (limits[knob] for limits in self.ranges)
        if not low <= value <= high:
            raise BadInput(f"{NAMES[knob]} must be from {low} to {high}, not {value}.")
        self.knobs[knob] = value

    def reset(self, pattern: str) -> None:
        """Begin again from a pattern and the usual rule."""
        self.knobs[:] = HOME
        self.offsets[:] = 0
        self.fields[:] = 0
        self.replace(starting_cells(pattern, self._symmetry, len(self.cells), self.stream))

    def revive_if_extinct(self) -> bool:
        """The referee's one task, since nothing can come of a grid with no live cell."""
        if self.recent[-1, LIVE] > 0:
            return False
        self.reset("sparse")
        return True

    def replace(self, cells: Array) -> None:
        """Go on from `cells`, with no memory of what was there."""
        self.cells[:] = self.before[1:-1, 1:-1] = cells
        self.changes[:] = 0
        self.glimpses.repeated = 0.0
        self.records[:] = self._record()

    def paint(self, x: float, y: float, radius: float, state: int) -> None:
        """Set every cell of a disc, whose place and size are shares of the grid's side."""
        size = len(self.cells)
        centres = (np.arange(size) + 0.5) / size
        distances = (centres - x) ** 2 + (centres[:, None] - y) ** 2
        disc = distances <= max(radius**2, distances.min())
        self.cells[disc] = self.before[1:-1, 1:-1][disc] = state
        self.records[-1] = self._record()

    def is_sound(self) -> bool:
        return (
            within(self.slack, HIGHEST.max())
            and np.array_equal(self.allowed(self.knobs), self.knobs)
            and within(self.cells, kernel.ILL_STATE + 1)
            and within(self.changes, 2)
        )

    def _record(self) -> list[float]:
        statistics = measure(self.cells, self.changes, self.glimpses.repeated)
        *stages, pace = sample_course(self.cells, self.before, self._stride)
        g, k1, k2 = self.knobs.tolist()
        haste = pace + ROUNDING_LOSS - g if pace else 0.0
        return [*statistics, *stages, haste, g, k1, k2]


def _interpolation(size: int) -> Array:
    """The weight of each node of a field in each row of cells."""
    places = np.linspace(0, FIELD_NODES - 1, size)
    weights: Array = np.maximum(1 - np.abs(places[:, None] - np.arange(FIELD_NODES)), 0)
    return weights
