"""What the page draws of the automaton: the scenery once, and a frame for each moment."""

from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike

from pylagoon.core.frame import Field
from pylagoon.core.schema import options
from pylagoon.worlds.automaton.kernels.cells import ILL_STATE
from pylagoon.worlds.automaton.learning.gallery import SLOTS
from pylagoon.worlds.automaton.learning.sculptor import REACH
from pylagoon.worlds.automaton.learning.value_map import SIDE
from pylagoon.worlds.automaton.rules.grid import FIELD_NODES
from pylagoon.worlds.automaton.rules.knobs import NAMES
from pylagoon.worlds.automaton.rules.statistics import interest
from pylagoon.worlds.automaton.settings import Settings

if TYPE_CHECKING:
    from pylagoon.worlds.automaton.world import AutomatonWorld

LARGEST_THUMBNAIL = 96
_HEARD = ("live", "changed", "edges", "correlation")


def scenery(settings: Settings) -> dict[str, Any]:
    return {
        "size": settings.size,
        "wraps": settings.edges == "wrap",
        "ill": ILL_STATE,
        "knobs": NAMES,
        "patterns": options(Settings)["pattern"].choices,
        "map_side": SIDE,
        "field_side": FIELD_NODES,
        "field_reach": REACH.ravel(),
    }


def fields(settings: Settings) -> list[Field]:
    plane = (settings.size, settings.size)
    side = min(settings.size, LARGEST_THUMBNAIL)
    return [
        # The cells a tick ago and now, for the page to fade between.
        *(Field(name, "uint8", plane) for name in ("before", "cells", "twin_before", "twin_cells")),
        Field("hits", "uint8", (SLOTS, side, side)),
        Field("knobs", "int32", (len(NAMES),)),
        *(Field(name, "float32", (1,), "linear") for name in (*_HEARD, "interest")),
        *(Field(name, "int32", (1,)) for name in ("has_twin", "shocks", "rescues")),
    ]


def values(world: "AutomatonWorld") -> dict[str, ArrayLike]:
    grid, twin = world.grid, world.twin.grid
    margin = max(len(grid.cells) - LARGEST_THUMBNAIL, 0) // 2
    middle = slice(margin, margin + LARGEST_THUMBNAIL)
    return {
        "before": grid.before[1:-1, 1:-1],
        "cells": grid.cells,
        "twin_before": twin.before[1:-1, 1:-1],
        "twin_cells": twin.cells,
        "hits": world.gallery.cells[:, middle, middle],
        "knobs": grid.knobs,
        **{name: getattr(grid.now, name) for name in _HEARD},
        "interest": interest(grid.lately),
        "has_twin": world.settings.twin,
        "shocks": world.disturbances.shocks,
        "rescues": world.rescuer.counts.sum(),
    }
