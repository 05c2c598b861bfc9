"""Who lives in the lagoon. Lengths are in units of about a metre, and times in seconds."""

import math
from enum import IntEnum
from typing import NamedTuple


class Kind(IntEnum):
    """A species' place in `SPECIES`. The rays come first."""

    MANTA = 0
    EAGLE_RAY = 1
    STINGRAY = 2
    MOON_JELLY = 3
    NETTLE = 4


class Mode(IntEnum):
    """What the creature in a slot is doing."""

    EMPTY = 0
    ARRIVING = 1
    SWIMMING = 2
    RESTING = 3
    LEAVING = 4


class Species(NamedTuple):
    name: str
    label: str
    start: int
    top_speed: float
    top_turn: float
    reach: float
    graze_rate: float
    drift: float  # the share of the flow that carries it
    shallowest: float
    deepest: float = math.inf
    pulse_period: float = 0.0


SPECIES = (
    Species("manta", "Manta", 2, 0.55, 0.6, 0.9, 1.0, 0.7, shallowest=1.4),
    Species("eagle_ray", "Eagle ray", 3, 0.60, 0.9, 0.7, 0.8, 0.7, shallowest=0.9),
    Species("stingray", "Stingray", 2, 0.40, 1.4, 0.5, 1.2, 0.3, shallowest=0.35, deepest=2.4),
    Species("moon_jelly", "Moon jelly", 3, 0.12, 0.2, 0.4, 0, 1, shallowest=0.6, pulse_period=2.0),
    Species("nettle", "Sea nettle", 2, 0.12, 0.2, 0.4, 0, 1, shallowest=0.9, pulse_period=2.8),
)
RAY_COUNT = 3
RAYS = SPECIES[:RAY_COUNT]
KINDS = {species.name: Kind(index) for index, species in enumerate(SPECIES)}
MOST_OF_EACH = 40

SCHOOL_SIZE = 26
FISH_SHALLOWEST = 0.9
