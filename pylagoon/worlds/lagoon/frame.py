"""What the page draws of the lagoon: the scenery once, and a frame for each moment."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from pylagoon.core.frame import Field
from pylagoon.core.state import Array
from pylagoon.worlds.lagoon.commands import FASTEST_STROKE
from pylagoon.worlds.lagoon.kernels import life, maps
from pylagoon.worlds.lagoon.learning.picture import PATH_POINTS
from pylagoon.worlds.lagoon.learning.trainer import GENERATION_TICKS, SHOWN_SWIMS
from pylagoon.worlds.lagoon.rules.lagoon import Lagoon
from pylagoon.worlds.lagoon.rules.water import WEATHERS, WHIRLPOOL_RADIUS
from pylagoon.worlds.lagoon.settings import Settings
from pylagoon.worlds.lagoon.species import RAY_COUNT, SPECIES, Mode

if TYPE_CHECKING:
    from pylagoon.worlds.lagoon.world import LagoonWorld

FLOW_STRIDE = 3
_FLOW_SHAPE = tuple(len(range(0, cells, FLOW_STRIDE)) for cells in maps.SHAPE)
_SLOTS = (life.SLOT_COUNT,)

# Columns of a creature's record (kernels/animal.pxd) that go to the page as they are.
_CREATURE_FIELDS = (
    *(Field(name, "int32", _SLOTS) for name in ("id", "species", "mode")),
    *(Field(name, "float32", _SLOTS, "linear") for name in ("x", "y", "speed", "turn", "pulse")),
    *(Field(name, "float32", _SLOTS) for name in ("presence", "grazing", "stung", "fright", "led")),
    Field("since_somersault", "float32", _SLOTS),
)


def scenery(lagoon: Lagoon) -> dict[str, Any]:
    return {
        "size": maps.SIZE,
        "cell": maps.CELL,
        "depth": lagoon.coast.depth.astype(np.float64).round(3),
        "species": [
            {**species._asdict(), "is_ray": kind < RAY_COUNT}
            for kind, species in enumerate(SPECIES)
        ],
        "modes": {mode.name.lower(): mode.value for mode in Mode},
        "weathers": WEATHERS,
        "whirlpool": {"eye": lagoon.water.eye, "radius": WHIRLPOOL_RADIUS},
        "flow_stride": FLOW_STRIDE,
        "fastest_stroke": FASTEST_STROKE,
    }


def fields(settings: Settings) -> list[Field]:
    fish = (settings.fish,)
    return [
        *_CREATURE_FIELDS,
        Field("heading", "float32", _SLOTS, "angle"),
        # The twin's creatures, in slots of their own.
        *(Field(f"ghost_{name}", "int32", _SLOTS) for name in ("id", "species", "mode")),
        *(Field(f"ghost_{name}", "float32", _SLOTS, "linear") for name in ("x", "y")),
        Field("ghost_heading", "float32", _SLOTS, "angle"),
        *(Field(f"fish_{name}", "float32", fish, "linear") for name in ("x", "y", "panic")),
        Field("fish_heading", "float32", fish, "angle"),
        # Densities, with 255 for 1.
        Field("plankton", "uint8", maps.SHAPE),
        Field("forecast", "uint8", maps.SHAPE),
        # Every FLOW_STRIDE-th cell's velocity, x then y.
        Field("flow", "float32", (*_FLOW_SHAPE, 2)),
        # How strong each weather is, from 0 to 1.
        Field("weather", "float32", (len(WEATHERS),), "linear"),
        # The last generation's imagined swims, and the share of the next that has passed.
        Field("swims", "float32", (RAY_COUNT, SHOWN_SWIMS, PATH_POINTS, 2)),
        Field("swim_ranks", "float32", (RAY_COUNT, SHOWN_SWIMS)),
        Field("generation", "float32", (1,), "linear"),
    ]


def values(world: "LagoonWorld") -> dict[str, ArrayLike]:
    lagoon, trainer = world.lagoon, world.trainer
    creatures, fish = lagoon.population.slots, lagoon.schools.fish
    ghosts = world.twins[0].population.slots if world.twins else np.zeros_like(creatures)
    return {
        **{field.name: creatures[field.name] for field in _CREATURE_FIELDS},
        "heading": np.arctan2(creatures["hy"], creatures["hx"]),
        **{f"ghost_{name}": ghosts[name] for name in ("id", "species", "mode", "x", "y")},
        "ghost_heading": np.arctan2(ghosts["hy"], ghosts["hx"]),
        **{f"fish_{name}": fish[name] for name in ("x", "y", "panic")},
        "fish_heading": np.arctan2(fish["vy"], fish["vx"]),
        "plankton": _bytes(lagoon.plankton.food),
        "forecast": _bytes(world.foresight.outlook),
        "flow": np.moveaxis(lagoon.water.flow[:, ::FLOW_STRIDE, ::FLOW_STRIDE], 0, -1),
        "weather": lagoon.water.strengths,
        "swims": trainer.shown_paths,
        "swim_ranks": trainer.shown_ranks,
        "generation": trainer.generation + trainer.ticks / GENERATION_TICKS,
    }


def _bytes(density: Array) -> Array:
    rounded: Array = np.minimum(density * 255 + 0.5, 255)
    return rounded
