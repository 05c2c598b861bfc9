"""Rescues: what is done for a grid that moves alone have not saved. Every one is counted."""

import numpy as np

from pylagoon.core.state import Stateful
from pylagoon.core.streams import Stream
from pylagoon.worlds.automaton.learning.gallery import Gallery
from pylagoon.worlds.automaton.learning.value_map import ValueMap
from pylagoon.worlds.automaton.rules.grid import RECENT_TICKS, Grid
from pylagoon.worlds.automaton.rules.knobs import LOWEST
from pylagoon.worlds.automaton.rules.statistics import DEAD_BELOW, LIVE
from pylagoon.worlds.automaton.settings import Settings

KINDS = ("rollback", "reseed", "jump", "hit", "revival")
LONGEST_STAY = 35
# A rollback that dies again within so many ticks is not tried twice.
PROBATION_TICKS = 100
JUMP_SPANS = np.array([12, 3, 3])


class Rescuer(Stateful):
    def __init__(self, seed: int) -> None:
        self.stream = Stream(seed, "rescues")
        self.counts = np.zeros(len(KINDS), np.int64)
        self.rolled_back_at = -PROBATION_TICKS

    def attend(
        self, grid: Grid, gallery: Gallery, value_map: ValueMap, settings: Settings
    ) -> str | None:
        """Rescue the grid if it needs it, and say how."""
        may_rescue = settings.controller and settings.rescue
        if may_rescue and _is_dead(grid, settings.tactics):
            kind = self._bring_back(grid, gallery)
        elif may_rescue and value_map.stay > LONGEST_STAY:
            kind = self._unstick(grid, gallery, settings.fields)
        elif grid.revive_if_extinct():
            kind = "revival"
        else:
            return None
        value_map.stay = 0
        self.counts[KINDS.index(kind)] += 1
        return kind

    def _bring_back(self, grid: Grid, gallery: Gallery) -> str:
        if gallery.interest.any() and grid.ticks - self.rolled_back_at >= PROBATION_TICKS:
            self.rolled_back_at = grid.ticks
            gallery.restore(int(gallery.ticks.argmax()), grid)
            return "rollback"
        grid.reset("sparse")
        return "reseed"

    def _unstick(self, grid: Grid, gallery: Gallery, has_fields: bool) -> str:
        hits = np.flatnonzero(gallery.interest)
        if has_fields and len(hits):
            gallery.restore(int(hits[self.stream.below(1, len(hits))[0]]), grid)
            return "hit"
        grid.knobs[:] = LOWEST + (self.stream.uniform(3) * JUMP_SPANS).astype(np.int32)
        return "jump"


def _is_dead(grid: Grid, tactics: str) -> bool:
    live = grid.recent[:, LIVE]
    if tactics == "classic" or live[-1] == 0:
        return bool(live[-1] < DEAD_BELOW)
    # Neither a seed that is still growing nor the trough of a pulse is dead.
    earlier, later = live.reshape(2, RECENT_TICKS // 2).max(axis=1)
    return bool(later < DEAD_BELOW and later <= earlier)
