"""What the page draws of the camp: the scenery once, and a frame for each moment."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pylagoon.core.frame import Field
from pylagoon.worlds.survival.camp import Camp
from pylagoon.worlds.survival.learning.trial import ACHIEVEMENTS
from pylagoon.worlds.survival.rules import names
from pylagoon.worlds.survival.rules.names import NEEDS, SIDE

# The camp takes one step of its rules in so many ticks of the run. Training works in all of them.
TICKS_PER_STEP = 6
# Columns of an agent's record (kernels/records.pxd) that go to the page as they are.
_AGENT_COLUMNS = ("fate", "action", "events", "age", "store", "berries", "meat")


def scenery(camp: Camp) -> dict[str, Any]:
    return {
        "side": SIDE,
        "view": names.VIEW,
        "full": names.FULL,
        "most_berries": camp.settings.most_berries,
        **{
            plane: camp.worlds.plane(plane)[0].ravel()
            for plane in ("terrain", "soil", "wood_limit", "stone_limit")
        },
        "homes": camp.agents[["home_x", "home_y"]].tolist(),
        "terrains": names.TERRAINS,
        "soils": names.SOILS,
        "animals": names.ANIMALS,
        "seasons": names.SEASONS,
        "actions": names.ACTIONS,
        "events": names.EVENTS,
        "fates": names.FATES,
        "causes": names.CAUSES,
        "needs": NEEDS,
        "profiles": names.PROFILES,
        "channels": names.GRID,
        "achievements": {name: goal._asdict() for name, goal in ACHIEVEMENTS.items()},
    }


def fields(camp: Camp) -> list[Field]:
    agents, animals = camp.agents.shape, camp.worlds.animals[0].shape
    return [
        # In cells: x to the east, then y to the south.
        Field("agent_places", "float32", (*agents, 2), "linear"),
        Field("animal_places", "float32", (*animals, 2), "linear"),
        Field("animal_kinds", "uint8", animals),
        *(Field(name, "int32", agents) for name in _AGENT_COLUMNS),
        *(Field(name, "float32", agents) for name in NEEDS),
        Field("bushes", "uint8", (SIDE, SIDE)),
        # Since the start, with their fractions.
        *(Field(name, "float32", (1,), "linear") for name in ("days", "seasons")),
        *(Field(name, "int32", (1,)) for name in ("step", "played")),
    ]


def values(camp: Camp, ticks: int) -> dict[str, ArrayLike]:
    agents, worlds = camp.agents, camp.worlds
    # The picture eases into the last step over the ticks that follow it.
    lag = -ticks % TICKS_PER_STEP / TICKS_PER_STEP
    places = camp.places()
    strides = places - camp.before
    walked = np.abs(strides).sum(axis=1, keepdims=True) == 1
    shown = places - lag * strides * walked
    kinds = worlds.animals[0]["kind"].copy()
    barren = worlds.is_barren(0)
    if barren:
        kinds[names.WOLF_SLOTS :] = names.ANIMALS.index("nobody")
    days = (camp.tick - lag) / camp.settings.day_ticks
    return {
        "agent_places": shown[: len(agents)],
        "animal_places": shown[len(agents) :],
        "animal_kinds": kinds,
        **{name: agents[name] for name in (*_AGENT_COLUMNS, *NEEDS)},
        "bushes": 0 if barren else worlds.plane("berries")[0],
        "days": days,
        "seasons": days / camp.settings.season_days,
        "step": camp.tick,
        "played": camp.played,
    }
