"""What a visitor can do to the lagoon. The weather is a setting."""

from typing import Annotated, Literal

from msgspec import Struct

from pylagoon.core.schema import about, by_name
from pylagoon.worlds.lagoon.rules.grid import HEIGHT, WIDTH

FASTEST_STROKE = 100

AtX = Annotated[float, about("From the left", 0, WIDTH, unit="m")]
AtY = Annotated[float, about("From the bottom", 0, HEIGHT, unit="m")]
Stroke = Annotated[
    float, about("The pointer's velocity", -FASTEST_STROKE, FASTEST_STROKE, unit="m/s")
]
Id = Annotated[int, about("A creature's id", 1, 2**31 - 1)]
Name = Annotated[
    Literal["manta", "eagle_ray", "stingray", "moon_jelly", "nettle"], about("Which species")
]


class Feed(Struct):
    """Drop plankton on the water. On land it does nothing."""

    x: AtX
    y: AtY


class Stir(Struct):
    """Scatter the fish. A stroke of 2 m/s or more leaves a jet."""

    x: AtX
    y: AtY
    vx: Stroke = 0.0
    vy: Stroke = 0.0


class Startle(Struct):
    """Make a creature dart, rise from the sand or jet away."""

    id: Id


class Lead(Struct):
    """Draw a creature toward a place for two seconds. It stays in its own water."""

    id: Id
    x: AtX
    y: AtY


class Add(Struct):
    """Let a creature swim in."""

    species: Name


class Place(Struct):
    """Put a creature at a place, which must be in its kind of water."""

    species: Name
    x: AtX
    y: AtY


class Remove(Struct):
    """Let the newest creature of a species swim out."""

    species: Name


class Forget(Struct):
    """Put every habit back to zero."""


COMMANDS = by_name(Feed, Stir, Startle, Lead, Add, Place, Remove, Forget)
