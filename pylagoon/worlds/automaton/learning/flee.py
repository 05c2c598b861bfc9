"""Flee mode: trends that override the agents, and what to seek while each one lasts."""

import numpy as np

from pylagoon.core.state import Array
from pylagoon.worlds.automaton.rules.grid import Grid
from pylagoon.worlds.automaton.rules.knobs import TICKS_PER_MOVE
from pylagoon.worlds.automaton.rules.statistics import CHANGED, CORRELATION, EDGES, LIVE

# The weights of the live share, the changed share, the correlation and the edges in a way out.
_SOUGHT = np.array([LIVE, CHANGED, CORRELATION, EDGES])
_WAYS_OUT = {
    "death": (10, 2, 0, 0),
    "saturation": (-10, 2, 0, 0),
    "freeze": (2, 10, 0, 0),
    "noise": (2, -10, 0, 0),
    "astray": (10, 2, 0, 0),
}
WAYS_OUT = {
    "classic": _WAYS_OUT,
    "careful": {**_WAYS_OUT, "saturation": (0, 0, 0, 10), "noise": (0, 0, 10, 0)},
}
DANGERS = tuple(_WAYS_OUT)

# Classic: changes over five ticks.
SLOWLY = 0.005
FAST = 0.06
# Careful: the live share, the edges and the correlation below which it flees.
THIN = 0.6
SMOOTH = 0.45
GRAINY = 0.6
# How many moves ahead a trend is followed.
FORESIGHT = 0.5
# A rule this far from the haven is fled before it has done any harm.
FAR = 11


def danger(grid: Grid, tactics: str, from_haven: float = 0.0) -> str | None:
    trends = _over_five_ticks(grid) if tactics == "classic" else _over_two_moves(grid)
    signs = (*trends, from_haven > FAR)
    return next((name for name, seen in zip(DANGERS, signs, strict=True) if seen), None)


def safety(situations: Array, danger: str, tactics: str) -> Array:
    scores: Array = situations[:, _SOUGHT] @ np.array(WAYS_OUT[tactics][danger], np.float64)
    return scores


def _over_five_ticks(grid: Grid) -> tuple[bool, ...]:
    now = grid.now
    live_trend, changed_trend = grid.recent[-1, :2] - grid.recent[-6, :2]
    return (
        (now.live < 0.3 and live_trend < -SLOWLY) or live_trend < -FAST,
        (now.live > 0.8 and live_trend > SLOWLY) or live_trend > FAST,
        now.changed < 0.12 and changed_trend < -SLOWLY,
        now.changed > 0.85 and now.together < 0.7 and changed_trend > SLOWLY,
    )


def _over_two_moves(grid: Grid) -> tuple[bool, ...]:
    """Where the means are heading. Single ticks swing with the grid's pulse, and mislead."""
    lately = grid.lately
    earlier = grid.recent[-2 * TICKS_PER_MOVE : -TICKS_PER_MOVE].sum(axis=0) / TICKS_PER_MOVE
    heading = lately + FORESIGHT * (lately - earlier)
    return (
        heading[LIVE] < THIN,
        heading[EDGES] < SMOOTH,
        heading[CHANGED] < 0.12,
        heading[CORRELATION] < GRAINY,
    )
